"""A GM may look through a player's eyes."""

from django.shortcuts import get_object_or_404

from campaigns.changes import require_gm
from campaigns.models import Seat, Viewer
from web.text import tidy


def viewed_player(gm: Seat, key: str) -> Seat:
    require_gm(gm)
    return get_object_or_404(gm.campaign.seats.at_table(), key=tidy(key), is_gm=False)


def viewer_for(seat: Seat, player_key: str) -> Viewer:
    """The seat's own eyes or, for a GM who names a player, that player's."""
    return viewed_player(seat, player_key).viewed_by(seat) if player_key else seat.viewer
