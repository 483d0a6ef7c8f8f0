"""Rolling a move that is a formula, and correcting such a roll."""

from typing import Any

from msgspec.structs import replace

from campaigns.models import Audience, Campaign
from checks.attempts import Attempt, Ruling, Setup
from checks.by_formula.attempt import FormulaAttempt
from checks.by_formula.fields import CheckFormula
from checks.by_formula.terms import ADDED, FormulaTerms
from checks.systems import AudienceField, NumbersForm, RollForm, system_of
from rules.dice import Faces
from rules.limits import Limits
from rules.notation import MAX_TOTAL
from web.fields import Line, Number, Tick


class FormulaRollForm(RollForm):
    """It reads the system's own panel, whose parts that are `data-unless` a formula are off."""

    kept_in_moves = ("formula",)

    formula = CheckFormula(in_move=True)
    note = Line(required=False)

    def attempt(self) -> FormulaAttempt:
        data = self.valid()
        return FormulaAttempt(
            formula=data["formula"],
            audience=data["audience"],
            note=data["note"],
            ruling=Ruling(hidden=data.get("hidden", False)),
        )

    @classmethod
    def traits(cls, setup: Setup, attempt: FormulaAttempt) -> dict[str, bool]:
        own = {"by-formula": True, "needs-target": attempt.reads_target}
        return super().traits(setup, attempt) | own


class FormulaGmRollForm(FormulaRollForm):
    audience = AudienceField(Audience.choices)
    hidden = Tick()


def roll_form_for(attempt: Attempt, campaign: Campaign, *, is_gm: bool = False) -> type[RollForm]:
    if isinstance(attempt, FormulaAttempt):
        return FormulaGmRollForm if is_gm else FormulaRollForm
    system = system_of(campaign)
    return system.gm_roll_form if is_gm else system.roll_form


class FormulaNumbersForm(NumbersForm):
    added = Number(ADDED, blank=0, label="Add to the total")
    goal = Number(Limits(-MAX_TOTAL, MAX_TOTAL), label="Goal")

    @classmethod
    def for_correcting(cls, terms: FormulaTerms, faces: Faces, data: Any = None) -> NumbersForm:
        return cls(data, initial={"added": terms.added, "goal": terms.goal and terms.goal.value})

    def corrected(self, terms: FormulaTerms) -> FormulaTerms:
        """A goal that is blank, or the formula's own, is left to the formula."""
        data, own = self.valid(), replace(terms, set_goal=None).goal
        is_own = own and own.value == data["goal"]
        return replace(terms, added=data["added"], set_goal=None if is_own else data["goal"])
