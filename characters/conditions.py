"""The only writer of a character's conditions. Callers hold the campaign's lock."""

from collections.abc import Callable, Iterable
from functools import partial

import msgspec

from campaigns import limits
from campaigns.models import Campaign
from characters.models import Character
from rules import conditions as rules
from rules.conditions import Condition, Conditions
from web.refusals import Refused


def give(character: Character, condition: Condition) -> None:
    _change(character, lambda borne: rules.with_condition(borne, condition))
    if len(character.conditions) > limits.CONDITIONS:
        raise Refused(f"{character} has {limits.CONDITIONS} conditions, which is the most.")


def remove(character: Character, name: str) -> None:
    _change(character, lambda borne: tuple(each for each in borne if not each.is_called(name)))


def clear(character: Character) -> None:
    _change(character, lambda borne: ())


def use_up(roller: Character | None, targets: Iterable[Character] = ()) -> None:
    """After a check that was not secret, and once its terms have been read for every target."""
    bearers = [(roller, False)] if roller else []
    for bearer, against in bearers + [(target, True) for target in targets]:
        if any(condition.once for condition in bearer.conditions):  # spares most rolls a query
            _change(bearer, partial(rules.after_check, against=against))


def start_turn(character: Character) -> None:
    _change(character, rules.at_turn_start)


def cancel_turn(character: Character) -> None:
    """Undoes `start_turn`: the turn under way will not count."""
    _change(character, lambda borne: tuple(each.at_rest() for each in borne))


def end_turn(character: Character) -> Conditions:
    """Returns those that lost a turn, as they were before."""
    return tuple(each for each in _change(character, rules.at_turn_end) if each.under_way)


def resume_turn(character: Character, were: Conditions) -> None:
    """Undoes `end_turn`, given what that returned."""
    _change(character, lambda borne: rules.before_turn_end(borne, were)[: limits.CONDITIONS])


def skip_turn(character: Character) -> Conditions:
    """A turn that begins and ends at once. Returns what `end_turn` does."""
    if not any(condition.turns for condition in character.conditions):  # spares most two queries
        return ()
    start_turn(character)
    return end_turn(character)


def unskip_turn(character: Character, were: Conditions) -> None:
    resume_turn(character, were)
    cancel_turn(character)


def end_fight(campaign: Campaign) -> None:
    for character in campaign.characters.in_play().exclude(stored_conditions=[]):
        _change(character, rules.after_fight)


def _change(character: Character, change: Callable[[Conditions], Conditions]) -> Conditions:
    """Works from what is stored, as the caller may hold an older copy, and returns that."""
    character.refresh_from_db(fields=["stored_conditions"])
    before = character.conditions
    if (after := change(before)) != before:
        character.stored_conditions = msgspec.to_builtins(list(after))
        character.save(update_fields=["stored_conditions"])
        character.campaign.mark_changed()
    return before
