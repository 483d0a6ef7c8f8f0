"""Counters and conditions, as templates show them."""

import json
from typing import Any

from django import template
from django.template.defaultfilters import pluralize

from characters.models import Character
from rules.conditions import Condition, Sway
from rules.counters import Counter, first_of
from web.fingerprints import fingerprint
from web.text import signed

register = template.Library()


@register.filter
def first_counter(character: Character, is_gm: bool) -> Counter | None:
    """An NPC's is as secret as its scores."""
    return first_of(character.counters) if is_gm or not character.is_guarded else None


@register.filter
def figure(counter: Counter) -> str:
    """Such as “12/20”, or a number's “−2”."""
    if counter.is_number:
        return str(counter.value).replace("-", "−")
    return f"{counter.value}/{counter.maximum}"


@register.filter
def effect(condition: Condition | Sway) -> str:
    """Such as “−2 and disadvantage”, or nothing."""
    modifier = signed(condition.modifier) if condition.modifier else ""
    return " and ".join(filter(None, (modifier, condition.edge)))


def _lasting(condition: Condition) -> str:
    """Nothing for one that lasts until it is removed."""
    if condition.turns:
        return f"{condition.turns} turn{pluralize(condition.turns)}"
    return "next check" if condition.once else ""


@register.filter
def in_full(condition: Condition) -> str:
    what = effect(condition) + " against them" * (condition.against and condition.sways)
    return " · ".join(filter(None, (what, _lasting(condition))))


@register.filter
def explained(condition: Condition) -> str:
    whose = "checks against them" if condition.against else "their checks"
    does = f"It gives {effect(condition)} to {whose}." if condition.sways else "It changes no dice."
    if condition.turns:
        return f"{does} It lasts for {condition.turns} more of their turns."
    until = "for the next check that it changes" if condition.once else "until it is removed"
    return f"{does} It lasts {until}."


@register.filter
def labelled(condition: Condition) -> str:
    return " · ".join(filter(None, (condition.name, _lasting(condition))))


@register.filter
def as_id(name: str) -> str:
    """So that a redraw keeps each name's own form, and what is typed in it."""
    return fingerprint(name)


@register.filter
def as_json(values: dict[str, Any]) -> str:
    return json.dumps(values)
