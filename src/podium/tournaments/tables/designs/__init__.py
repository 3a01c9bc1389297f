"""Schedules with full tables in which nobody meets twice: arrays of players by round, table and seat."""
