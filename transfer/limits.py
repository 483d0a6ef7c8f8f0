"""What a file may hold. docs/export-format.md states these."""

from campaigns import limits as play

CAMPAIGN_BYTES = 250_000_000
CHARACTER_BYTES = 200_000
ROW_BYTES = 1_000_000

# Seats and characters that were removed count here, since their rolls still refer to them.
ROWS = {
    "seats": 10_000,
    "skills": 1_000,
    "characters": 10_000,
    "entries": 1_000_000,
    "ledger": 1_000_000,
    "requests": play.CHARACTERS * play.OPEN_REQUESTS_A_CHARACTER,
    "contests": play.CHARACTERS * play.OPEN_CONTESTS_A_CHARACTER,
    "calls": play.OPEN_CALLS,
}

ARRIVALS_A_SEAT = 3
JOBS_AT_ONCE = 2

# Up to here, work takes about a second and is done within the request.
QUICK_BYTES = 500_000
QUICK_ENTRIES = 5_000


def spell_size(size: int) -> str:
    return f"{size // 10**6} MB" if size >= 10**6 else f"{size // 1000} KB"
