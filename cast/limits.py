"""How large a spreadsheet may be. docs/limits.md states these."""

from rules.limits import Limits

BYTES = 2_000_000
ROWS = 2_000
LINES = 100_000
"""Of a text, with those that are empty or inside a cell."""
COLUMNS = 250
TABLES = 50
COUNT = Limits(1, 100)

ROWS_ABOVE_THE_HEADER = 20
UNPACKED_BYTES = 20_000_000
UNPACKING_MEMORY = 400_000_000
UNPACKING_SECONDS = 10

ROSTERS_A_SEAT = 3

TOO_LARGE = f"That is over the limit of {BYTES // 10**6} MB. Bring it in parts."
TOO_LONG = f"That has more than {ROWS:,} rows. Bring it in parts."
