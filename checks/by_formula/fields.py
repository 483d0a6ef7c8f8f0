"""A formula and its goal, as they are typed into a form."""

from typing import Any

from django.core.exceptions import ValidationError

from checks.formulas import refusing, stored
from checks.line.reading import read_roll
from rules import notation
from web.fields import Line
from web.refusals import Refused
from web.text import LONG_LINE_LENGTH, tidy


def read_check(typed: str, *, in_move: bool) -> notation.Formula:
    """One roll against a goal. Words after it are refused, since they may be half of a name."""
    formula = read_roll(typed, in_move=in_move)
    if formula.times > 1:
        raise notation.NotationError("Repeats work only in the chat line. Type one roll.", 0)
    if formula.comment:
        raise notation.NotationError(
            f"“{formula.comment}” is not part of the formula. "
            "Remove it, or put a name with spaces in braces, as in @{Magic bonus}.",
            len(typed) - len(formula.comment),
        )
    if not formula.goal:
        raise notation.NotationError(
            "The goal is missing. Type one, as in 1d20 >= @Breath.", len(typed)
        )
    return formula


class CheckFormula(Line):
    def __init__(self, *, in_move: bool, **options: Any) -> None:
        super().__init__(max_length=LONG_LINE_LENGTH, **options)
        self.in_move = in_move

    def clean(self, value: Any) -> str:
        typed: str = super().clean(value)
        try:
            read_check(typed, in_move=self.in_move)
        except notation.NotationError as error:
            raise ValidationError(error.message) from None
        return tidy(notation.respell(typed))


def joined(roll: str, sign: str, goal: str) -> str:
    """From the move form's three fields. With no goal, the first may hold the whole formula."""
    roll, goal = (tidy(notation.respell(part)) for part in (roll, goal))
    with refusing(field="roll"):
        has_words = read_roll(roll, in_move=True).comment
    typed = f"{roll} {sign} {goal}" if goal and not has_words else roll
    try:
        read_check(typed, in_move=True)
    except notation.NotationError as error:
        raise Refused(error.message, "roll" if error.position < len(roll) else "goal") from None
    return typed


def in_parts(formula: str) -> dict[str, str]:
    """As those fields hold it."""
    goal = stored(formula).goal
    assert goal
    start, end = goal.span
    return {"roll": formula[:start].strip(), "sign": goal.sign, "goal": formula[end:].strip()}
