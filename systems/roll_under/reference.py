"""The tables and charts of the 3d6 rules page. Every number in them is asked of `rules`."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import Any

from campaigns.models import Campaign
from history.charts import OddsChart
from history.systems import OddsForm
from rules import roll_under
from systems.roll_under.house_rules import house_rules
from web.fields import Number
from web.text import signed

SCORES = range(roll_under.SCORES.low, roll_under.SCORES.high + 1)
DIFFICULTIES = range(roll_under.DIFFICULTIES.low, roll_under.DIFFICULTIES.high + 1)
MORE_RANKS = 2


def tables(campaign: Campaign) -> dict[str, Any]:
    house = house_rules(campaign)
    return {
        "house": house,
        "abilities": roll_under.ABILITIES,
        "limits": {"scores": roll_under.SCORES, "difficulties": roll_under.DIFFICULTIES},
        "always": {"succeeds": roll_under.ALWAYS_SUCCEEDS, "fails": roll_under.ALWAYS_FAILS},
        "example": roll_under.Check(ability=13, ranks=2, skill_modifier=-1, house=house),
        "check_scores": [
            _band(list(same), house) for _, same in groupby(SCORES, roll_under.check_score)
        ],
        "difficulties": roll_under.DIFFICULTY_NAMES.items(),
    }


def _band(scores: list[int], house: roll_under.HouseRules) -> tuple[str, int, tuple[int, int]]:
    check = roll_under.Check(scores[0], house=house)
    return f"{scores[0]}–{scores[-1]}", check.target, check.odds().as_integer_ratio()


class RollUnderOddsForm(OddsForm):
    score = Number(roll_under.SCORES, blank=13, label="Ability")
    ranks = Number(roll_under.RANKS, blank=0, label="Ranks")
    skill_modifier = Number(roll_under.SKILL_MODIFIERS, blank=0, label="Skill’s modifier")

    def charts(self) -> list[OddsChart]:
        data, house = self.valid(), house_rules(self.campaign)
        check = roll_under.Check(data["score"], data["ranks"], data["skill_modifier"], house=house)
        ranks = min(check.ranks + MORE_RANKS, roll_under.RANKS.high)
        checks = {f"Ranks: {c.ranks}": c for c in (check, replace(check, ranks=ranks))}
        return [_by_ability(checks), _by_difficulty(checks)]


def _by_ability(checks: dict[str, roll_under.Check]) -> OddsChart:
    return OddsChart(
        "By ability",
        "An Average check. The odds rise in steps, at every third point of ability.",
        "Ability",
        SCORES,
        {name: _varying("ability", check) for name, check in checks.items()},
    )


def _by_difficulty(checks: dict[str, roll_under.Check]) -> OddsChart:
    return OddsChart(
        "By difficulty",
        "Three dice favour middling sums, so a point counts for most where the odds are near even.",
        "Difficulty",
        DIFFICULTIES,
        {name: _varying("difficulty", check) for name, check in checks.items()},
        label=lambda step: signed(step) if step else "0",
    )


def _varying(field: str, check: roll_under.Check) -> Callable[[int], Fraction]:
    def odds(value: Any) -> Fraction:
        return replace(check, **{field: value}).odds()

    return odds
