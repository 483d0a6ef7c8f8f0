"""Stated limits, all well above real play. docs/limits.md lists them."""

MEMBERS = 250
KNOCKS = 20
CHARACTERS = 500
NPCS_AT_ONCE = 100
CHARACTERS_A_PLAYER = 12
SKILLS = 200
MOVES = 30
TARGETS = 12
COUNTERS = 16
"""Counters and numbers together."""
CONDITIONS = 12
USED_CONDITIONS = 40
OPEN_REQUESTS_A_CHARACTER = 5
OPEN_CONTESTS_A_CHARACTER = 5
OPEN_CALLS = 20
CORRECTED_BYTES = 250_000
"""Of all the versions of one roll's terms, so that it still fits a row of an export."""
WELCOME_LENGTH = 2_000
SOCKETS_A_SEAT = 20

ACTIONS_A_MINUTE = 600
DEAD_LINKS_A_MINUTE = 30
NEW_CAMPAIGNS_A_MINUTE = 30
