"""The tournament desk, and what the hall sees of it."""
