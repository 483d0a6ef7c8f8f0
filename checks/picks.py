"""What there is to roll: an ability, a skill or discipline, or an action."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from characters.models import Character, Skill
from characters.systems import rules_of
from web.text import DASHES, tidy

BY_FORMULA = "formula"
FORMULA_OPTION = (BY_FORMULA, "A formula against a goal")

Options = list[tuple[str, list[tuple[str, str]]]]


@dataclass(frozen=True)
class Pick:
    """One button of the roll form."""

    kind: str
    choice: str
    name: str
    figure: str = ""
    detail: str = ""
    also_called: str = ""
    is_favourite: bool = False
    family: str = ""
    """The name of the one button that it shares with its like. The panel chooses among them."""
    lead: str = ""
    """What stands before an ability's figure, where that is not what is added to the die."""

    @property
    def worth(self) -> float:
        """A higher figure is better in every system. What has none comes first."""
        return int(self.figure.translate(DASHES)) if self.figure[-1:].isdigit() else math.inf

    @property
    def value(self) -> str:
        return f"{self.kind}:{self.choice}"


def plain_picks(character: Character, skills: list[Skill]) -> list[Pick]:
    abilities, scores = rules_of(character.campaign).sheet_form.abilities, character.scores
    return [
        *(Pick("ability", name, name, str(scores.get(name, "?"))) for name in abilities),
        *(Pick("skill", skill.key, skill.name, detail=skill.ability) for skill in skills),
    ]


class PickField(forms.Field):
    """Cleans “ability:Agility” or “skill:<key>” into the matching argument of an `Attempt`."""

    widget = forms.Select
    default_error_messages = dict.fromkeys(("required", "invalid"), "Choose what to roll.")

    def __init__(self, abilities: Collection[str], actions: Collection[str] = (), **kwargs: Any):
        super().__init__(**kwargs)
        self.known = {"ability": abilities, "action": actions}

    def to_python(self, value: Any) -> dict[str, str]:
        kind, _, choice = tidy(value or "").partition(":")
        if choice and (kind == "skill" or choice in self.known.get(kind, ())):
            return {kind: choice}
        raise ValidationError(self.error_messages["invalid"], code="invalid")


def options(abilities: Iterable[str], skills: Iterable[Skill], heading: str) -> Options:
    """The choices of a `PickField` that is drawn as a list."""
    return [
        ("Abilities", [(f"ability:{name}", name) for name in abilities]),
        (heading, [(f"skill:{skill.key}", _both_names(skill)) for skill in skills]),
    ]


def _both_names(skill: Skill) -> str:
    return f"{skill} ({skill.also_called})" if skill.also_called else skill.name
