"""Limits on a history, set well above what competitions really bring."""

MAX_NAME_LENGTH = 200
MAX_PLAYERS_A_MATCH = 100_000
MAX_SEAT = MAX_PLAYERS_A_MATCH
MAX_HANDICAP = 9
MAX_RATING = 1e9
MAX_SCORE = 1e18
