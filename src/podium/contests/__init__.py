"""Which races a contest runs next, and how much of its outcome is luck. Pure functions, no storage."""
