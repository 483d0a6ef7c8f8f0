"""Whether free dice come to their total, found by rolling the formula again with the same faces."""

from functools import lru_cache

from checks.records import DiceRecord
from rules import notation
from transfer.faults import Fault, require

OTHER_DICE = "are not those that the formula rolls."


def vet_total(record: DiceRecord) -> None:
    if not (formula := _read(record.formula)):
        return
    left = list(reversed(record.dice))

    def replay(sides: int) -> int:
        require(left and left[-1].sides == sides, "dice", OTHER_DICE)
        return left.pop().face

    try:
        total = formula.roll(replay).total
    except notation.NotationError as error:
        raise Fault("formula", error.message) from None
    require(not left, "dice", OTHER_DICE)
    require(total == record.total, "total", f"these dice come to {total}, not {record.total}.")


@lru_cache(maxsize=1024)
def _read(reading: str) -> notation.Formula | None:
    """None if it does not read back as itself: a reading can be longer than anyone may type."""
    try:
        formula = notation.parse(reading)
    except notation.NotationError:
        return None
    return formula if formula.reading == reading else None
