"""Telling of SD that moved. The table is told what it sees, and the rest only those who know."""

from collections.abc import Callable, Iterable

from campaigns import feed
from characters.ledger import Change, PoolMoved
from characters.models import Character


def tell_real_amounts(moves: Iterable[PoolMoved], say: Callable[[Character, Change], str]) -> None:
    """To a party member's player and the GM, where a public notice had to give another amount."""
    for character, real, public in moves:
        if real.moved != public.moved and not character.is_npc:
            sentence = f"Counting hidden rolls, {say(character, real)}."
            feed.tell(character.campaign, character.seat_id, sentence)
