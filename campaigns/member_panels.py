"""The panels about seats."""

from django.db.models import QuerySet

from campaigns.actions.knocking import waiting_knocks
from campaigns.live.presence import online_seat_ids
from campaigns.models import Seat, Viewer
from campaigns.panels import Board, Context, Panel
from campaigns.queries import campaign_query


@campaign_query()
def seats_at_table(campaign_id: int) -> QuerySet[Seat]:
    return Seat.objects.at_table().filter(campaign_id=campaign_id)


def _members(board: Board, viewer: Viewer) -> Context:
    return {
        "members": board.read(seats_at_table),
        "online": board.read(online_seat_ids),
        "own_id": viewer.seat_id,
        "gm_id": viewer.seat_id if viewer.is_gm else None,
    }


def _knocks(board: Board, viewer: Viewer) -> Context | None:
    if not viewer.is_gm:
        return None
    knocks = board.read(waiting_knocks)
    return {"knocks": knocks, "waiting": len(knocks)}


MEMBERS = Panel("members", "campaigns/panels/members.html", _members)
KNOCKS = Panel(
    "knocks", "campaigns/panels/knocks.html", _knocks, asks_for_taps=True, is_personal=False
)
