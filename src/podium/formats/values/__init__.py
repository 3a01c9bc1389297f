"""Cells as people type them, turned into typed values."""
