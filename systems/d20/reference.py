"""The tables and charts of the d20 rules page. Every number in them is asked of `rules`."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from campaigns.models import Campaign
from history.charts import OddsChart
from history.systems import OddsForm
from rules import d20
from rules.d20 import levels
from systems.d20.house_rules import house_rules
from web.fields import Number, Tick

SCORES = range(d20.SCORES.low, d20.SCORES.high + 1)
USUAL_SCORES = range(6, 25)
USUAL_DCS = range(5, 31)
PAST_THE_CAP = 4

JARGON = {
    "DC": "The difficulty: your total must reach this number to succeed.",
    "proficient": "You chose this as one of the things you are good at, so a bonus is added.",
    "strain": "The price of spending more SD than your cap: each one over makes it 1 harder.",
    "uncontested": "Nobody resists it, so the DC comes from your own score and not from theirs.",
}


def tables(campaign: Campaign) -> dict[str, Any]:
    house = house_rules(campaign)
    return {
        "house": house,
        "abilities": d20.ABILITIES,
        "limits": {"scores": d20.SCORES, "fees": d20.FEES, "starting_sd": d20.STARTING_SD},
        "example": d20.Check(score=13, proficient=True, house=house),
        "scores": [(s, d20.modifier(s, house), d20.untargeted_dc(s)) for s in SCORES],
        "actions": d20.ACTIONS.values(),
        "tiers": _tiers(),
        "swaps": d20.swap_levels(d20.LEVELS.low, levels.ASCENDED_LEVEL - 1),
        "third_ability_level": levels.THIRD_ABILITY_LEVEL,
        "ascended_level": levels.ASCENDED_LEVEL,
        "passive_from": next(
            score for score in SCORES if d20.needs_no_roll(d20.Check(score=score), chosen=True)
        ),
    }


def _tiers() -> list[tuple[str, int, int, int]]:
    tiers = []
    for bonus, same in groupby(range(d20.LEVELS.low, d20.LEVELS.high + 1), d20.proficiency_bonus):
        first, *_, last = same
        span = f"{first} and up" if last == d20.LEVELS.high else f"{first}–{last}"
        tiers.append((span, bonus, d20.cap(first), d20.discipline_count(first)))
    return tiers


class D20OddsForm(OddsForm):
    score = Number(d20.SCORES, blank=13, label="Score")
    level = Number(d20.LEVELS, blank=1, label="Level")
    proficient = Tick(label="Proficient", initial=True)

    def charts(self) -> list[OddsChart]:
        roller: dict[str, Any] = self.valid() | {"house": house_rules(self.campaign)}
        check = d20.Check(**roller)
        return [_by_score(check), _by_dc(check), _by_sd(check, d20.Side(**roller))]


def _by_score(check: d20.Check) -> OddsChart:
    return OddsChart(
        "By score",
        f"An untargeted check at level {check.level}. A higher score adds to the die and lowers "
        "the DC, so the odds climb quickly.",
        "Score",
        range(min(USUAL_SCORES.start, check.score), max(USUAL_SCORES.stop, check.score + 1)),
        {
            "Proficient": lambda score: replace(check, score=score, proficient=True).odds(),
            "Not proficient": lambda score: replace(check, score=score, proficient=False).odds(),
        },
    )


def _by_dc(check: d20.Check) -> OddsChart:
    return OddsChart(
        "By DC and advantage",
        "A second die counts for most where the odds are near even.",
        "DC",
        USUAL_DCS,
        {
            "One die": lambda dc: replace(check, set_dc=dc).odds(),
            "Advantage": lambda dc: replace(check, set_dc=dc, advantage=True).odds(),
            "Disadvantage": lambda dc: replace(check, set_dc=dc, disadvantage=True).odds(),
        },
    )


def _by_sd(check: d20.Check, side: d20.Side) -> OddsChart:
    cap = d20.cap(check.level)
    chart = OddsChart(
        "By SD",
        f"The cap is {cap}. Past it, a cost lowers the odds and a boost stops raising them. The "
        "checks are untargeted, and the contest is against an equal who does not boost.",
        "SD",
        range(cap + PAST_THE_CAP + 1),
        {
            "Check with a cost": lambda sd: replace(check, sd_cost=sd).odds(),
            "Contest with a boost": lambda sd: d20.contest_odds(replace(side, boost=sd), side),
        },
    )
    if check.house.boost_any_check:
        chart.curves["Check with a boost"] = lambda sd: replace(check, boost=sd).odds()
    return chart
