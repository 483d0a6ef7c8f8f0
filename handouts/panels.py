from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from handouts.lookup import cards_shown_to, readers_of, seats_with_handouts
from web.fingerprints import fingerprint


def _handouts(board: Board, viewer: Viewer) -> Context:
    """The stamp changes with the end of a long text too, so that an open one is asked for anew."""
    if viewer.is_gm:
        found = list(board.campaign.handouts.prefetch_related("showings__seat").order_by("-pk"))
        prepared = [(each, readers_of(each)) for each in found]
        return {"is_gm": True, "prepared": prepared, "stamp": fingerprint([h.text for h in found])}
    cards = [(seen.entry.key, seen.facts) for seen in cards_shown_to(board.campaign, viewer)]
    return {"cards": cards, "stamp": fingerprint([facts.text for _, facts in cards])}


def _link(board: Board, viewer: Viewer) -> Context | None:
    """A player's menu has no Handouts until they have been shown one."""
    if viewer.is_gm:
        return None
    return {"has_any": any(seat.pk == viewer.seat_id for seat in board.read(seats_with_handouts))}


HANDOUTS = Panel("handouts", "handouts/list.html", _handouts)
LINK = Panel("handouts-link", "handouts/link.html", _link)
