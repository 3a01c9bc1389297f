"""All SQL and migrations, in one implementation for SQLite and PostgreSQL.

Functions take a connection, and the transaction around them belongs to the caller.
"""
