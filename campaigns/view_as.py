"""A GM may look through a player's eyes."""

from campaigns.changes import require_gm
from campaigns.lookup import find_player
from campaigns.models import Seat, Viewer
from web.text import tidy


def viewed_player(gm: Seat, key: str) -> Seat:
    require_gm(gm)
    return find_player(gm.campaign, tidy(key))


def viewer_for(seat: Seat, player_key: str) -> Viewer:
    """The seat's own eyes or, for a GM who names a player, that player's."""
    return viewed_player(seat, player_key).viewed_by(seat) if player_key else seat.viewer
