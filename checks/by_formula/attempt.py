"""Wanting to roll a formula against a goal. No rule of either game has a say in it."""

from typing import Self

from checks.attempts import Attempt, Setup
from checks.by_formula.terms import FormulaTerms
from checks.cards import Result
from checks.formulas import check_stored, refusing, stored
from checks.picks import BY_FORMULA
from checks.sheet_numbers import own_values, values_for
from checks.terms import Veil
from rules import notation
from rules.notation.limits import TOO_MANY_DICE
from web.faults import require
from web.refusals import Refused


class FormulaAttempt(Attempt, frozen=True, kw_only=True, tag=BY_FORMULA):
    formula: str

    meets_conditions = False

    @property
    def read(self) -> notation.Formula:
        return stored(self.formula)

    @property
    def reads_target(self) -> bool:
        return any(name.of_target for name in self.read.names)

    @property
    def pick(self) -> str:
        return BY_FORMULA

    @property
    def takes_several(self) -> bool:
        return self.reads_target or super().takes_several

    def at_each(self, setup: Setup) -> list[tuple[Self, Setup]]:
        return super().at_each(setup) * self.read.times

    def wants_target(self, setup: Setup) -> bool:
        return self.reads_target or super().wants_target(setup)

    def check_name(self, setup: Setup) -> str:
        return self.read.reading

    def name(self, setup: Setup) -> str:
        """A title is public, so it tells nothing of a formula that is not."""
        goal = self.read.goal if self.veil(setup) is Veil.NONE else None
        return self.move or (goal.name.word if goal and goal.name else "Check")

    def tags(self, setup: Setup) -> tuple[str, ...]:
        return setup.tags

    def called_terms(self) -> list[str]:
        return [self.read.reading, *super().called_terms()]

    def answered(self, character: object, **additions: object) -> Self:
        """A player brings nothing to it."""
        return self

    def veil(self, setup: Setup) -> Veil:
        is_hidden = self.reads_target and (not setup.target or setup.target.is_guarded)
        return super().veil(setup) or (Veil.GOAL if is_hidden else Veil.NONE)

    def terms(self, setup: Setup) -> FormulaTerms:
        opponent = self.opponent(setup)
        return FormulaTerms(
            **self.common_terms(setup),
            strikes_at=opponent.name if opponent and self.wants_target(setup) else "",
            formula=self.formula,
            values=values_for(self.read, setup.character, setup.target),
        )

    def preview(self, setup: Setup, *, for_gm: bool) -> Result:
        """Until there is a target, the GM has no more of a goal to see than a player has."""
        if self.reads_target and not setup.target:
            return self.terms(setup).behind(Veil.GOAL).preview(for_gm=False)
        return super().preview(setup, for_gm=for_gm)

    def require_allowed(self, setup: Setup) -> None:
        super().require_allowed(setup)
        if len(setup.targets) * sum(term.count for term in self.read.terms) > notation.MAX_DICE:
            raise Refused(TOO_MANY_DICE, "target")

    def require_target_score(self, setup: Setup) -> None:
        if self.reads_target and not setup.target:
            raise Refused("Choose a target.", "target")

    def require_own_numbers(self, setup: Setup) -> None:
        """A target's count as 0 here, so that no refusal depends on them."""
        super().require_own_numbers(setup)
        with refusing():
            own = dict(own_values(self.read, setup.character))
            if goal := self.read.given({str(name): 0 for name in self.read.names} | own).goal:
                goal.is_met_by(0)

    def check_rollable(self, *, may_lack_ability: bool = False) -> None:
        formula = check_stored(self.formula, "formula")
        require(formula.has_dice and formula.goal, "formula", "needs dice and a goal.")
        require(not (self.ability or self.skill), "formula", "takes no ability or skill.")
        is_alone = formula.times == 1 or not (self.target or self.effect)
        require(is_alone, "formula", "is repeated, so it takes no target or effect.")
        super().check_rollable(may_lack_ability=True)

    def check_callable(self) -> None:
        super().check_callable()
        is_plain = self.read.times == 1 and not self.reads_target
        require(is_plain, "formula", "must be one roll, and read no target.")
