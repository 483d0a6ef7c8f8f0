from dataclasses import replace
from fractions import Fraction

from checks.terms import Terms, spelled
from rules import roll_under
from rules.conditions import Sways
from rules.dice import Dice, Faces, Outcome, Part
from web.text import signed


class RollUnderTerms(Terms, frozen=True, kw_only=True, tag="roll_under"):
    check: roll_under.Check
    ability: str

    @property
    def dice(self) -> Dice:
        return self.check.dice

    @property
    def conditions(self) -> Sways:
        return self.check.conditions

    def outcome(self, faces: Faces) -> Outcome:
        return self.check.resolve(faces)

    def odds(self) -> Fraction:
        return self.check.odds()

    def sum_text(self) -> str:
        score = f"{roll_under.check_score(self.check.ability)} from {self.ability}"
        # The difficulty may be hidden, so it is told with the goal.
        own = replace(self.check, difficulty=0).adjustments
        return f"{score} {spelled(own)}".strip()

    def goal_text(self, *, veiled: bool) -> str:
        if self.waived and not veiled:
            return "The GM calls it trivial"
        if veiled:
            return "difficulty hidden"
        check, goal = self.check, self.needs_text()
        if not check.difficulty:
            return goal
        name = roll_under.DIFFICULTY_NAMES.get(check.difficulty, "difficulty")
        return f"{spelled([Part(name, check.difficulty)])}: {goal}"

    def needs_text(self) -> str:
        target = signed(self.check.target).removeprefix("+")
        goal = f"{target} or under" if self.check.house.equal_succeeds else f"under {target}"
        return goal.replace(" ", "\N{NO-BREAK SPACE}")

    def standing(self, faces: Faces) -> tuple[int, str]:
        """The margin under the target, since the sum alone owes nothing to the sheet."""
        margin = self.check.target - self.outcome(faces).total
        side = "under" if margin > 0 else "over" if margin < 0 else "at"
        return margin, f"{side}\N{NO-BREAK SPACE}{signed(self.check.target).removeprefix('+')}"
