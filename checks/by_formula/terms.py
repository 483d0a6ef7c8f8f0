"""A formula with the values that its names had."""

from contextlib import suppress
from dataclasses import replace as altered
from fractions import Fraction

from msgspec.structs import replace

from checks.cards import Face, Result
from checks.formulas import OTHER_DICE, check_stored, faces_of, refusing, stored
from checks.sheet_numbers import Values
from checks.terms import Terms, Veil
from rules import notation
from rules.dice import Dice, Die, Faces, Outcome
from rules.limits import Limits
from web.faults import Fault, require, require_within
from web.text import listed, signed

ADDED = Limits(-9_999, 9_999)


class FormulaTerms(Terms, frozen=True, kw_only=True, tag="formula"):
    formula: str
    values: Values = ()
    """A name that a sheet lacked is missing, and then there is no verdict."""
    added: int = 0
    set_goal: int | None = None
    """These two are the GM's corrections."""

    @property
    def read(self) -> notation.Formula:
        return stored(self.formula).given(dict(self.values))

    @property
    def goal(self) -> notation.Goal | None:
        """As a plain number, if that can be worked out."""
        if goal := self.read.goal:
            with suppress(notation.NotationError):
                return goal.at(goal.value if self.set_goal is None else self.set_goal)
        return None

    @property
    def handfuls(self) -> list[Dice]:
        return [Dice(term.count, term.sides) for term in stored(self.formula).terms]

    def throw(self, die: Die) -> Faces:
        with refusing():
            rolled = self.read.amount.roll(die)
        return tuple(each.face for term in rolled.terms for each in term.dice)

    def counted(self, faces: Faces) -> Faces:
        return faces

    def outcome(self, faces: Faces) -> Outcome:
        total, goal = self._rolled(faces).total + self.added, self.goal
        return Outcome(total, bool(goal and goal.is_met_by(total)))

    def odds(self) -> Fraction | None:
        if goal := self.goal:
            with suppress(notation.NotationError):
                return altered(self.read, goal=goal.at(goal.value - self.added)).odds()
        return None

    def shown_dice(self, faces: Faces) -> tuple[Face, ...]:
        return tuple(faces_of(self._rolled(faces)))

    def sum_text(self) -> str:
        added = f" {signed(self.added)} from the GM" if self.added else ""
        return self.read.amount.reading + added

    def goal_text(self, *, veiled: bool) -> str:
        if veiled:
            theirs = [name.word for name in stored(self.formula).names if name.of_target]
            return f"against their {listed(theirs)}" if theirs else "goal hidden"
        if self.waived:
            return "The GM calls it trivial"
        if not self.goal:
            return f"no verdict: {self._why_no_goal()}"
        if self.set_goal is not None:
            return f"set by the GM: {self.needs_text()}"
        goal = self.read.goal
        assert goal
        return self.needs_text() if goal.is_one_number else f"{goal.reading}: {self.needs_text()}"

    def needs_text(self) -> str:
        goal, typed = self.goal, self.read.goal
        if not (goal and typed):
            return ""
        shown = typed if typed.is_one_number and self.set_goal is None else goal
        return f"{shown.reading} or {'more' if goal.at_least else 'less'}"

    def preview(self, *, for_gm: bool) -> Result:
        is_shown = for_gm or self.veil is not Veil.ROLLER
        is_repeated = stored(self.formula).times > 1
        return replace(super().preview(for_gm=for_gm), by_formula=is_shown, repeated=is_repeated)

    def result(self, faces: Faces, *, for_gm: bool) -> Result:
        result = super().result(faces, for_gm=for_gm)
        return result if self.goal or self.waived else replace(result, verdict=None)

    def check_in_file(self, path: str, faces: Faces, faces_path: str) -> None:
        at = f"{path}.formula"
        require(check_stored(self.formula, at).goal, at, "needs a goal.")
        require_within(ADDED, self.added, f"{path}.added")
        super().check_in_file(path, faces, faces_path)

    def check_faces(self, faces: Faces, path: str) -> None:
        left = list(reversed(faces))

        def replay(sides: int) -> int:
            require(left and 1 <= left[-1] <= sides, path, OTHER_DICE)
            return left.pop()

        try:
            if self.needs_roll:
                self.read.amount.roll(replay)
        except notation.NotationError as error:
            raise Fault(path, error.message) from None
        require(not left, path, OTHER_DICE)

    def _rolled(self, faces: Faces) -> notation.Rolled:
        left = iter(faces)
        return self.read.amount.roll(lambda _: next(left))

    def _why_no_goal(self) -> str:
        for name in self.read.names:
            return f"{'the target' if name.of_target else self.who} has no {name.word}"
        return "the goal cannot be worked out"
