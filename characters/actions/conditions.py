"""Conditions, as the bearer's player or the GM sets them, and the campaign's memory of them."""

import msgspec

from campaigns import limits
from campaigns.changes import action, gm_action
from campaigns.models import Campaign, Seat
from characters import conditions
from characters.lookup import own_character
from characters.models import Character
from rules.conditions import Condition
from web.refusals import Refused


@action
def add_condition(seat: Seat, key: str, condition: Condition) -> None:
    character = own_character(seat, key)
    conditions.give(character, condition)
    _remember(character, condition)


@action
def remove_condition(seat: Seat, key: str, name: str) -> None:
    character = own_character(seat, key)
    if not any(each.is_called(name) for each in character.conditions):
        raise Refused(f"{character} no longer has {name}.")
    conditions.remove(character, name)


@gm_action
def forget_condition(seat: Seat, name: str) -> None:
    """Whoever has it keeps it."""
    used = [each for each in seat.campaign.used_conditions.all() if each.condition.is_called(name)]
    if not used:
        raise Refused(f"{name} is already forgotten.")
    for each in used:
        each.delete()


def used_before(campaign: Campaign, *, for_gm: bool) -> list[Condition]:
    """Each as it was last given. Players hear nothing of what was given off stage."""
    used = campaign.used_conditions.all()
    known = (each.condition for each in used if for_gm or not each.is_secret)
    latest = {condition.name.casefold(): condition for condition in known}
    return [latest[name] for name in sorted(latest)]


def _remember(bearer: Character, condition: Condition) -> None:
    """The secret ones are a list apart, so that they push nothing out of the players' list."""
    remembered, is_secret = bearer.campaign.used_conditions, not bearer.on_stage
    peers = remembered.filter(is_secret=is_secret)
    others = [each.pk for each in peers if not each.condition.is_called(condition.name)]
    peers.exclude(pk__in=others[1 - limits.USED_CONDITIONS :]).delete()
    remembered.create(terms=msgspec.to_builtins(condition), is_secret=is_secret)
