"""Fields that several of the GM's forms share."""

from typing import Any

from campaigns.models import Campaign
from characters.systems import AVERAGE_SCORE
from rules import d20
from web.fields import Number
from web.text import tidy

MIDDLING_DC = 15


def score_field(**options: Any) -> Number:
    field = Number(d20.SCORES, **options)
    field.widget.attrs["data-start"] = AVERAGE_SCORE
    return field


def dc_field(**options: Any) -> Number:
    field = Number(d20.DCS, **options)
    field.widget.attrs["data-start"] = MIDDLING_DC
    return field


def cast_choices(campaign: Campaign, chosen: str = "", **which: bool) -> list[tuple[str, str]]:
    """Those at hand, and whoever is `chosen` from the rest of the cast."""
    cast = campaign.characters
    listed = (cast.at_hand() | cast.in_play().filter(key=tidy(chosen))).filter(**which)
    return [(c.key, c.listed_name) for c in listed.order_by("is_npc", "pk")]


def target_choices(campaign: Campaign, chosen: str = "") -> list[tuple[str, str]]:
    """For a roll by the party, so the NPCs come first."""
    npcs, party = (cast_choices(campaign, chosen, is_npc=is_npc) for is_npc in (True, False))
    return [("", "The world"), *npcs, *party]


def corrected_score() -> Number:
    return score_field(label="Their score in it", help_text="It goes on an NPC’s sheet.")
