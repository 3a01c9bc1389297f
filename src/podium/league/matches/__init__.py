"""A league's matches: record, correct, list, and load them for the engine."""
