"""Free dice: a formula, with no verdict."""

from enum import StrEnum
from typing import Self

from msgspec.structs import replace

from campaigns.files import Swap
from campaigns.who import Who
from checks.cards import ROLLED_BY_GM, Card, Face, Result, numbered_rolls
from checks.formulas import check_rolled
from checks.kinds import RollKind
from checks.records import Record
from checks.terms import Veil
from rules.notation import MAX_TIMES
from web.faults import require, within
from web.values import Value


class HasCounters(StrEnum):
    """Who had counters when it was rolled. A table with none is offered no Apply."""

    NOBODY = ""
    NPCS = "npcs"
    PARTY = "party"


class Repeat(Value, frozen=True, kw_only=True):
    dice: tuple[Face, ...] = ()
    total: int


class DiceRecord(Record, frozen=True, kw_only=True, tag="dice"):
    who: Who
    formula: str
    name: str = ""
    at: Who | None = None
    """Whom an NPC's move was aimed at."""
    dice: tuple[Face, ...] = ()
    total: int
    repeats: tuple[Repeat, ...] = ()
    """The rolls after the first."""
    guarded: bool = False
    """An NPC's roll, of which players get only the total."""
    on_behalf: bool = False
    heals: bool = False
    counted: HasCounters = HasCounters.NOBODY

    @property
    def may_be_applied(self) -> bool:
        return bool(self.counted) and not self.repeats

    def card(self, *, for_gm: bool) -> Card:
        if self.repeats:
            card = super().card(for_gm=for_gm)
            return replace(card, title=card.result.title, targets=numbered_rolls(len(card.results)))
        takes_anyone = self.counted is HasCounters.PARTY or (for_gm and self.may_be_applied)
        marks = self._marks((), for_gm, takes_anyone)
        card = super().card(for_gm=for_gm)
        return replace(card, heals=self.heals, marks=marks, takes_anyone=takes_anyone)

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        rolls: tuple[DiceRecord | Repeat, ...] = (self, *self.repeats)
        return [tuple([self._one(each.dice, each.total, for_gm) for each in rolls])]

    def sentence(self, results: tuple[Result, ...]) -> str:
        totals = "".join(f", {each.total}" for each in self.repeats)
        return f"{results[0].sentence[:-1]}{totals}."

    def _one(self, dice: tuple[Face, ...], total: int, for_gm: bool) -> Result:
        is_veiled = self.guarded and not self.unveiled
        word = "for" if self.heals else "against"
        name = f"{self.name} {word} {self.at}" if self.name and self.at else self.name
        if is_veiled and not for_gm:
            return Result(who=self.who, title=name or "dice", total=total)
        times = f"{len(self.repeats) + 1}x " if self.repeats else ""
        return Result(
            who=self.who,
            title=name or times + self.formula,
            tags=("healing",) * self.heals + (ROLLED_BY_GM,) * self.on_behalf,
            sum=self.formula if self.name else "",
            dice=dice,
            total=total,
            gm_only=Veil.ROLLER.value if is_veiled else "",
        )

    def swapped(self, swap: Swap) -> Self:
        return replace(self, who=self.who.swapped(swap), at=self.at and self.at.swapped(swap, "at"))

    def check_in_file(self) -> None:
        self.who.check_in_file()
        if self.at:
            self.at.check_in_file("at")
        check_rolled(self.formula, self.dice, self.total)
        require(len(self.repeats) < MAX_TIMES, "repeats", f"must be fewer than {MAX_TIMES}.")
        for place, each in enumerate(self.repeats):
            with within(f"repeats[{place}]"):
                check_rolled(self.formula, each.dice, each.total)


DICE = RollKind(DiceRecord, "Free dice")
