"""Contests, and the prizes of boards and tournaments."""
