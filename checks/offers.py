"""Which buttons a viewer gets on a roll's card."""

from typing import NamedTuple

from campaigns.models import ONLOOKER, Viewer
from campaigns.panels import Board
from characters.lookup import played_by
from checks.cards import Card


class Offer(NamedTuple):
    is_gm: bool
    to_apply: tuple[str, ...] = ()
    """The tokens of the marks that Apply would move."""
    to_undo: tuple[str, ...] = ()
    may_pick: bool = False
    """Whether it can be applied to a character who is picked then."""

    def __bool__(self) -> bool:
        return bool(self.is_gm or self.to_apply or self.to_undo or self.may_pick)


def offer_for(card: Card, viewer: Viewer, board: Board) -> Offer:
    if card.voided or viewer == ONLOOKER or not (card.marks or card.takes_anyone):
        return Offer(viewer.is_gm)
    marks = list(card.marks)
    if marks and not viewer.is_gm:
        own = {each.key for each in played_by(board, viewer.seat_id)}
        marks = [mark for mark in marks if mark.who.key in own]
    return Offer(
        viewer.is_gm,
        to_apply=tuple(mark.token for mark in marks if not (mark.moved or card.takes_anyone)),
        to_undo=tuple(mark.token for mark in marks if mark.moved),
        may_pick=card.takes_anyone,
    )
