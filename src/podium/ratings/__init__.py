"""The replay loop, the models that it drives, and what is derived from a replay."""
