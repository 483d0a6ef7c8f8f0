"""The dice of a formula, as a card shows them and as a file must have them."""

from collections.abc import Iterator
from functools import lru_cache

from checks.cards import FATE_FACES, Face
from rules import notation
from rules.limits import Limits
from rules.notation.limits import MAX_DICE, MAX_SIDES
from web.faults import Fault, require, require_within

OTHER_DICE = "are not those that the formula rolls."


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


def check_rolled(reading: str, dice: tuple[Face, ...], total: int) -> None:
    """By rolling the formula again with the same faces."""
    require(len(dice) <= MAX_DICE, "dice", f"has more than the limit of {MAX_DICE:,}.")
    for place, die in enumerate(dice):
        require_within(Limits(1, MAX_SIDES), die.sides, f"dice[{place}].sides")
        require_within(Limits(1, die.sides), die.face, f"dice[{place}].face")
    if not (formula := _read(reading)):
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
