"""Fields that several of the GM's forms share."""

from typing import Any

from campaigns.models import Campaign
from characters.systems import AVERAGE_SCORE
from rules import d20
from web.fields import Number

MIDDLING_DC = 15


def score_field(**options: Any) -> Number:
    field = Number(d20.SCORES, **options)
    field.widget.attrs["data-start"] = AVERAGE_SCORE
    return field


def dc_field(**options: Any) -> Number:
    field = Number(d20.DCS, **options)
    field.widget.attrs["data-start"] = MIDDLING_DC
    return field


def cast_choices(campaign: Campaign, **which: bool) -> list[tuple[str, str]]:
    return [
        (c.key, c.name if c.on_stage else f"{c} (off stage)")
        for c in campaign.characters.in_play().filter(**which)
    ]


def corrected_score() -> Number:
    return score_field(label="Their score in it", help_text="It goes on an NPC’s sheet.")
