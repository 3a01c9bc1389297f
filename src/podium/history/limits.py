"""Limits on files and histories, set well above what competitions really bring."""

MAX_FILE_BYTES = 2_000_000_000  # as stored, and again once unpacked
MAX_PACKING_RATIO = 200  # results pack to between a third and a fiftieth
FREELY_UNPACKED_BYTES = 50_000_000  # up to here, the ratio does not matter
MAX_COLUMNS = 20_000
MAX_CELLS = 500_000_000
MAX_SPARSE_CELLS = 50_000_000  # in workbooks and JSON, where a blank cell takes no room in the file
MAX_NESTING = 32

MAX_NAME_LENGTH = 200
MAX_PLAYERS_A_MATCH = 100_000
MAX_SEAT = MAX_PLAYERS_A_MATCH
MAX_HANDICAP = 9
MAX_RATING = 1e9
MAX_SCORE = 1e18
