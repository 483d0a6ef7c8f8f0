"""The panels about seats."""

from django.db.models import QuerySet

from campaigns.actions.knocking import waiting_knocks
from campaigns.live.presence import looking_by_seat
from campaigns.models import Seat, Viewer
from campaigns.panels import Board, Context, Panel
from campaigns.queries import campaign_query


@campaign_query()
def seats_at_table(campaign_id: int) -> QuerySet[Seat]:
    return Seat.objects.at_table().filter(campaign_id=campaign_id)


def seats_by_id(board: Board) -> dict[int | None, Seat]:
    return {seat.pk: seat for seat in board.read(seats_at_table)}


def presence_of(board: Board, seat_id: int, *, for_gm: bool) -> str:
    """Only the GM, who waits for people, is told of a page that is out of sight."""
    looking = board.read(looking_by_seat)
    if seat_id not in looking:
        return "away"
    return "page hidden" if for_gm and not looking[seat_id] else "online"


def _members(board: Board, viewer: Viewer) -> Context:
    seats = board.read(seats_at_table)
    return {
        "members": [(seat, presence_of(board, seat.pk, for_gm=viewer.is_gm)) for seat in seats],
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
