"""Free dice: a formula, with no verdict."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Self

from msgspec.structs import replace

from campaigns.files import Swap
from campaigns.who import Who
from checks.cards import FATE_FACES, ROLLED_BY_GM, Face, Result
from checks.kinds import RollKind
from checks.records import Record
from checks.terms import Veil
from rules import notation
from rules.limits import Limits
from rules.notation.limits import MAX_DICE, MAX_SIDES
from web.faults import Fault, require, require_within

OTHER_DICE = "are not those that the formula rolls."


class DiceRecord(Record, frozen=True, kw_only=True, tag="dice"):
    who: Who
    formula: str
    name: str = ""
    dice: tuple[Face, ...] = ()
    total: int
    guarded: bool = False
    """An NPC's roll, of which players get only the total."""
    on_behalf: bool = False

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        is_veiled = self.guarded and not self.unveiled
        if is_veiled and not for_gm:
            return [(Result(who=self.who, title=self.name or "dice", total=self.total),)]
        result = Result(
            who=self.who,
            title=self.name or self.formula,
            tags=(ROLLED_BY_GM,) if self.on_behalf else (),
            sum=self.formula if self.name else "",
            dice=self.dice,
            total=self.total,
            gm_only=Veil.ROLLER.value if is_veiled else "",
        )
        return [(result,)]

    def swapped(self, swap: Swap) -> Self:
        return replace(self, who=self.who.swapped(swap))

    def check_in_file(self) -> None:
        self.who.check_in_file()
        require(len(self.dice) <= MAX_DICE, "dice", f"has more than the limit of {MAX_DICE:,}.")
        for place, die in enumerate(self.dice):
            require_within(Limits(1, MAX_SIDES), die.sides, f"dice[{place}].sides")
            require_within(Limits(1, die.sides), die.face, f"dice[{place}].face")
        _check_total(self)


DICE = RollKind(DiceRecord, "Free dice")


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


def _check_total(record: DiceRecord) -> None:
    """By rolling the formula again with the same faces."""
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
