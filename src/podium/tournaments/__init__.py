"""Pairing, table assignment and standings: pure functions, no storage."""
