"""A formula that was kept, and its dice as a card shows them and as a file must have them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from checks.cards import FATE_FACES, Face
from rules import notation
from rules.limits import Limits
from rules.notation.limits import MAX_DICE, MAX_SIDES
from web.faults import Fault, require, require_within
from web.refusals import Refused

OTHER_DICE = "are not those that the formula rolls."
NAME_BESIDE_ITS_VALUE = re.compile(r"(?<=[0-9\]]) \([^()]*\)")


@lru_cache(maxsize=1024)
def stored(text: str) -> notation.Formula:
    return notation.parse(text, stored=True)


def require_amount(formula: notation.Formula) -> notation.Formula:
    """For an effect or a turn order, which would drop a goal or a repeat."""
    if formula.goal:
        raise notation.NotationError(
            "This takes no goal. Type the dice alone.", formula.goal.span[0]
        )
    if formula.times > 1:
        raise notation.NotationError("This is rolled once. To multiply, type * in place of x.", 0)
    return formula


@contextmanager
def refusing(lead: str = "", field: str = "") -> Iterator[None]:
    try:
        yield
    except notation.NotationError as error:
        raise Refused(f"{lead} {error.message}".lstrip(), field) from None


def check_stored(text: str, path: str, *, as_amount: bool = False) -> notation.Formula:
    """For one in a file."""
    try:
        return require_amount(stored(text)) if as_amount else stored(text)
    except notation.NotationError as error:
        raise Fault(path, error.message) from None


def faces_of(rolled: notation.Rolled) -> Iterator[Face]:
    for term in rolled.terms:
        heading = f"{term.text} {term.label}".strip() if len(rolled.terms) > 1 else ""
        for place, die in enumerate(term.dice):
            raised = "" if die.value == die.face else str(die.value)
            yield Face(
                sides=die.sides,
                face=die.face,
                kept=die.kept,
                counts_as=FATE_FACES[die.value] if die.fate else raised,
                opens="" if place else heading,
            )


def check_dice(dice: tuple[Face, ...], most: int) -> None:
    require(len(dice) <= most, "dice", f"has more than the limit of {most:,}.")
    for place, die in enumerate(dice):
        require_within(Limits(1, MAX_SIDES), die.sides, f"dice[{place}].sides")
        require_within(Limits(1, die.sides), die.face, f"dice[{place}].face")


def check_rolled(reading: str, dice: tuple[Face, ...], total: int) -> None:
    """By rolling the formula again with the same faces."""
    check_dice(dice, MAX_DICE)
    if not (formula := _read(NAME_BESIDE_ITS_VALUE.sub("", reading))):
        return
    left = list(reversed(dice))

    def replay(sides: int) -> int:
        require(left and left[-1].sides == sides, "dice", OTHER_DICE)
        return left.pop().face

    try:
        replayed = formula.roll(replay).total
    except notation.NotationError as error:
        raise Fault("formula", error.message) from None
    require(not left, "dice", OTHER_DICE)
    require(replayed == total, "total", f"these dice come to {replayed}, not {total}.")


@lru_cache(maxsize=1024)
def _read(reading: str) -> notation.Formula | None:
    """None if it does not read back as itself: a reading can be longer than anyone may type."""
    try:
        formula = notation.parse(reading)
    except notation.NotationError:
        return None
    return formula if formula.reading == reading else None
