"""SD that move without a check."""

from collections.abc import Collection

from campaigns import feed
from campaigns.changes import action, gm_action
from campaigns.models import Audience, Seat
from campaigns.who import Who
from characters import ledger
from characters.lookup import own_character
from characters.models import Character
from checks import records
from checks.attempts import is_on_behalf
from systems.d20.pools.record import SpendRecord
from web.refusals import NotAllowed, Refused


@gm_action
def restore_sd(seat: Seat, keys: Collection[str], amount: int | None = None) -> None:
    """By an amount or, given none, in full."""
    moved = {character: ledger.restore(character, amount) for character in _chosen(seat, keys)}
    if not any(moved.values()):
        raise Refused("Nobody chosen is below their maximum.")
    _announce(seat, "restored", "to", moved)


@gm_action
def take_sd(seat: Seat, keys: Collection[str], amount: int) -> None:
    moved = {character: ledger.take(character, amount) for character in _chosen(seat, keys)}
    if not any(moved.values()):
        raise Refused("Nobody chosen has any SD left.")
    _announce(seat, "took", "from", moved)


def _chosen(seat: Seat, keys: Collection[str]) -> list[Character]:
    return list(seat.campaign.characters.in_play().filter(key__in=keys))


def _announce(seat: Seat, verb: str, preposition: str, moved: dict[Character, int]) -> None:
    for is_npc, audience in ((False, Audience.PUBLIC), (True, Audience.SECRET)):
        parts = [f"{n} SD {preposition} {c}" for c, n in moved.items() if n and c.is_npc == is_npc]
        if parts:
            sentence = f"{feed.actor(seat)} {verb} {', '.join(parts)}."
            feed.announce(seat.campaign, sentence, audience=audience)


@action
def spend_sd(
    seat: Seat, key: str, amount: int, note: str = "", audience: Audience = Audience.PUBLIC
) -> None:
    """The party sees the pool fall either way. A hidden spending keeps its reason from them."""
    character = own_character(seat, key)
    if is_on_behalf(seat, character):
        raise NotAllowed("Only their player spends a character’s SD. You can take some instead.")
    ledger.require_free(character, amount, "amount")
    record = SpendRecord(who=Who.of(character), sd=amount, note=note)
    if character.is_guarded or audience != Audience.PUBLIC:
        audience = Audience.SECRET if character.is_npc else Audience.PRIVATE
    ledger.pay(character, amount, records.post(seat.campaign, record, audience, character.seat_id))
