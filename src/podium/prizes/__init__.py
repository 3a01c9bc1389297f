"""Rules that split a prize pool, in exact arithmetic."""
