"""docs/limits.md lists these."""

from typing import NamedTuple

FILE_BYTES = 25_000_000
JPEG_PIXELS = 52_000_000
OTHER_PIXELS = 25_000_000
CONVERTING_MEMORY = 1_000_000_000
"""Of address space, which is about twice what is used."""
CONVERTING_SECONDS = 30

# Apart, since a player who was told that the campaign is full would learn of hidden pictures.
GMS_BYTES = 90_000_000
PLAYERS_BYTES = 10_000_000
PICTURES = 2_000
"""For the GMs, and as many again for the players."""
UNSAVED_A_SEAT = 5
UPLOADS_A_MINUTE = 60

THUMBNAIL_SIDE = 160


class Size(NamedTuple):
    """The most that a stored picture may be."""

    side: int
    bytes: int


SIZES = {
    "portrait": Size(640, 120_000),
    "banner": Size(1280, 250_000),
    "handout": Size(2048, 600_000),
}
LARGEST = SIZES["handout"]


def share_in_bytes(*, by_player: bool) -> int:
    return PLAYERS_BYTES if by_player else GMS_BYTES
