"""Free dice: a formula, with no verdict."""

from enum import StrEnum
from typing import Self

from msgspec.structs import replace

from campaigns.files import Swap
from campaigns.who import Who
from checks.cards import ROLLED_BY_GM, Card, Face, Result
from checks.formulas import check_rolled
from checks.kinds import RollKind
from checks.records import Record
from checks.terms import Veil


class HasCounters(StrEnum):
    """Who had counters when it was rolled. A table with none is offered no Apply."""

    NOBODY = ""
    NPCS = "npcs"
    PARTY = "party"


class DiceRecord(Record, frozen=True, kw_only=True, tag="dice"):
    who: Who
    formula: str
    name: str = ""
    dice: tuple[Face, ...] = ()
    total: int
    guarded: bool = False
    """An NPC's roll, of which players get only the total."""
    on_behalf: bool = False
    heals: bool = False
    counted: HasCounters = HasCounters.NOBODY

    @property
    def may_be_applied(self) -> bool:
        return bool(self.counted)

    def card(self, *, for_gm: bool) -> Card:
        takes_anyone = self.counted is HasCounters.PARTY or (for_gm and self.may_be_applied)
        marks = self._marks((), for_gm, takes_anyone)
        card = super().card(for_gm=for_gm)
        return replace(card, heals=self.heals, marks=marks, takes_anyone=takes_anyone)

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        is_veiled = self.guarded and not self.unveiled
        if is_veiled and not for_gm:
            return [(Result(who=self.who, title=self.name or "dice", total=self.total),)]
        result = Result(
            who=self.who,
            title=self.name or self.formula,
            tags=("healing",) * self.heals + (ROLLED_BY_GM,) * self.on_behalf,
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
        check_rolled(self.formula, self.dice, self.total)


DICE = RollKind(DiceRecord, "Free dice")
