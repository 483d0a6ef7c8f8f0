from django.db.models.functions import Left
from msgspec.structs import replace

from campaigns.models import Campaign, Viewer
from campaigns.panels import Board, Context, Panel
from handouts.lookup import cards_shown_to, readers_of, seats_with_handouts
from web.fingerprints import fingerprint
from web.formatting import OPENING_LENGTH


def _handouts(board: Board, viewer: Viewer) -> Context:
    if viewer.is_gm:
        return {"is_gm": True, "prepared": board.read(_prepared)}
    cards = [(seen.entry.key, seen.facts) for seen in cards_shown_to(board.campaign, viewer)]
    return {
        "cards": [(key, replace(card, text=card.text[:OPENING_LENGTH])) for key, card in cards],
        # It changes with the end of a long text too, so that an open one is asked for anew.
        "stamp": fingerprint([card.text for _, card in cards]),
    }


def _prepared(campaign: Campaign) -> list[dict[str, str]]:
    """The newest first, as plain values, so that the list is drawn only when it changes."""
    found = campaign.handouts.defer("text").annotate(opening=Left("text", OPENING_LENGTH))
    return [
        {
            "key": each.key,
            "title": each.title,
            "text": each.opening,
            "picture": each.picture,
            "readers": readers_of(each),
        }
        for each in found.prefetch_related("showings__seat").order_by("-pk")
    ]


def _link(board: Board, viewer: Viewer) -> Context | None:
    """A player's menu has no Handouts until they have been shown one."""
    if viewer.is_gm:
        return None
    return {"has_any": any(seat.pk == viewer.seat_id for seat in board.read(seats_with_handouts))}


HANDOUTS = Panel("handouts", "handouts/list.html", _handouts)
LINK = Panel("handouts-link", "handouts/link.html", _link)
