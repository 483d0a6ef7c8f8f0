"""SD that move without a check."""

from collections.abc import Collection

from campaigns import feed
from campaigns.changes import action, gm_action
from campaigns.models import Audience, Seat
from campaigns.who import Who
from characters import ledger
from characters.ledger import PoolMoved
from characters.lookup import own_character
from characters.models import Character
from characters.pool_notices import tell_real_amounts
from checks import records
from checks.attempts import is_on_behalf
from systems.d20.pools.record import SpendRecord
from web.refusals import NotAllowed, Refused


@gm_action
def restore_sd(seat: Seat, keys: Collection[str], amount: int | None = None) -> None:
    """By an amount or, given none, in full."""
    moves = [ledger.restore(character, amount) for character in _chosen(seat, keys)]
    _announce(seat, "restored", "to", moves, otherwise="Nobody chosen is below their maximum.")


@gm_action
def take_sd(seat: Seat, keys: Collection[str], amount: int) -> None:
    moves = [ledger.take(character, amount) for character in _chosen(seat, keys)]
    _announce(seat, "took", "from", moves, otherwise="Nobody chosen has any SD left.")


def _chosen(seat: Seat, keys: Collection[str]) -> list[Character]:
    return list(seat.campaign.characters.in_play().filter(key__in=keys))


def _announce(seat: Seat, verb: str, to: str, moves: list[PoolMoved], *, otherwise: str) -> None:
    if not any(real.moved or public.moved for _, real, public in moves):
        raise Refused(otherwise)
    party = {c: public.moved for c, _, public in moves if not c.is_npc}
    npcs = {c: real.moved for c, real, _ in moves if c.is_npc}
    for amounts, audience in ((party, Audience.PUBLIC), (npcs, Audience.SECRET)):
        if parts := [f"{amount} SD {to} {c}" for c, amount in amounts.items() if amount]:
            sentence = f"{feed.actor(seat)} {verb} {', '.join(parts)}."
            feed.announce(seat.campaign, sentence, audience=audience)
    tell_real_amounts(moves, lambda c, real: f"the GM {verb} {real.moved or 'no'} SD {to} {c}")


@action
def spend_sd(
    seat: Seat, key: str, amount: int, note: str = "", audience: Audience = Audience.PUBLIC
) -> None:
    character = own_character(seat, key)
    if is_on_behalf(seat, character):
        raise NotAllowed("Only their player spends a character’s SD. You can take some instead.")
    ledger.require_free(character, amount, "amount")
    record = SpendRecord(who=Who.of(character), sd=amount, note=note)
    if character.is_guarded or audience != Audience.PUBLIC:
        audience = Audience.SECRET if character.is_npc else Audience.PRIVATE
    ledger.pay(character, amount, records.post(seat.campaign, record, audience, character.seat_id))
