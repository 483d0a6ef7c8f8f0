"""How large a spreadsheet may be. docs/limits.md states these."""

from campaigns.limits import NPCS_AT_ONCE
from rules.limits import Limits

BYTES = 2_000_000
OWN_BYTES = 40_000_000
"""Of the cast's own CSV: every NPC with the longest note, and in every scene."""
OWN_START = '"Name","Strength",'
"""How that begins, after its byte order mark. A spreadsheet would not quote these."""
ROWS = 2_000
LINES = 100_000
"""Of a text, with those that are empty or inside a cell."""
COLUMNS = 300
TABLES = 50
COUNT = Limits(1, NPCS_AT_ONCE)

ROWS_ABOVE_THE_HEADER = 20
UNPACKED_BYTES = 20_000_000
UNPACKING_MEMORY = 400_000_000
UNPACKING_SECONDS = 10

ROSTERS_A_SEAT = 3
LOWEST_LIKELY_SCORE = 6

TOO_LARGE = f"That is over the limit of {BYTES // 10**6} MB. Bring it in parts."
TOO_LONG = f"That has more than {ROWS:,} rows. Bring it in parts."
MODIFIERS = (
    f"Most of the scores are under {LOWEST_LIKELY_SCORE}. "
    "Are they modifiers that have lost their plus signs?"
)
