"""How large a file and the work on it may be. docs/limits.md states these."""

CAMPAIGN_BYTES = 400_000_000
CHARACTER_BYTES = 900_000
ADVENTURE_BYTES = 40_000_000
ROW_BYTES = 1_000_000
ADVENTURE_PARTS = 5_000
"""NPCs and handouts, counted once for each of their scenes. One transaction writes them all."""

ARRIVALS_A_SEAT = 3
JOBS_AT_ONCE = 2

# Up to here, work takes about a second and is done within the request.
QUICK_BYTES = 500_000
QUICK_ENTRIES = 5_000
QUICK_PICTURE_BYTES = 10_000_000


def spell_size(size: int) -> str:
    return f"{size // 10**6} MB" if size >= 10**6 else f"{size // 1000} KB"
