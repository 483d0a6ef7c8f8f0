"""Rolling a move in one tap, with no form between."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.changes import feed_action
from campaigns.models import Audience, Entry, Seat
from characters.lookup import all_characters, chosen_character, own_character
from characters.models import Character
from checks.actions.free_rolls import roll_formula
from checks.actions.rolling import attempt_check
from checks.attempts import is_on_behalf
from checks.moves.move import Move, last_targets, remember_move, require_move
from checks.roller import usual_audience
from checks.signals import npc_struck
from web.refusals import Refused


@feed_action
def roll_move(
    seat: Seat,
    key: str,
    move: str,
    audience: Audience | None,
    targets: Sequence[str] = (),
    price: int = 0,
) -> None:
    """At the targets and for the price that the button showed."""
    character = own_character(seat, key)
    audience = audience or usual_audience(seat, character)
    found = require_move(character, move)
    _roll(seat, character, found, audience, targets, price)


def roll_by_name(seat: Seat, character: Character, move: Move, audience: Audience) -> Entry | None:
    """From the line, at its last targets. No price shows there, so none can be paid."""
    cast = {each.key: each for each in all_characters(seat.campaign)}
    targets = [each.key for each in last_targets(character, move, cast)]
    if move.targets and not targets:
        raise Refused(f"{move.name}’s last targets are down or gone. Tap the move to choose again.")
    return _roll(seat, character, move, audience, targets if move.check else (), price=0)


def _roll_effect(
    seat: Seat, character: Character, move: Move, audience: Audience, targets: Sequence[str]
) -> Entry:
    """With no check, an NPC's always hits whom it is aimed at."""
    assert move.effect
    target = chosen_character(seat, targets[0], "") if targets and character.is_npc else None
    entry = roll_formula(seat, character, move.effect.parsed(), audience, move, at=target)
    remember_move(character, move.name)
    if target:
        npc_struck.send(Character, character=character, entry=entry, targets=(target.key,))
    return entry


def _roll(
    seat: Seat,
    character: Character,
    move: Move,
    audience: Audience,
    targets: Sequence[str],
    price: int,
) -> Entry | None:
    if not move.check:
        return _roll_effect(seat, character, move, audience, targets)
    attempt = replace(move.attempt(seat.campaign).aimed_at(targets), audience=audience)
    if attempt.cost != price and not is_on_behalf(seat, character):
        raise Refused(
            f"{move.name} costs {attempt.cost} SD, and nothing was paid. "
            "Roll it with the button that shows that price."
        )
    attempt_check(seat, character, attempt)
    return None
