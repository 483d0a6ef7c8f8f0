"""Conditions in words."""

from django import template

from rules.conditions import Condition, Sway
from web.text import signed

register = template.Library()


@register.filter
def effect(condition: Condition | Sway) -> str:
    """Such as “−2 and disadvantage”, or nothing."""
    modifier = signed(condition.modifier) if condition.modifier else ""
    return " and ".join(filter(None, (modifier, condition.edge)))


@register.filter
def lasting(condition: Condition) -> str:
    """Nothing for one that lasts until it is removed."""
    if condition.turns:
        return f"{condition.turns} turn{'s' * (condition.turns > 1)}"
    return "next check" if condition.once else ""


@register.filter
def in_full(condition: Condition) -> str:
    what = effect(condition) + " to checks against them" * (condition.against and condition.sways)
    return " · ".join(filter(None, (what, lasting(condition))))
