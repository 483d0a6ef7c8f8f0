"""SD spent without a check, in the feed."""

from typing import Self

from msgspec.structs import replace

from campaigns.files import Swap
from campaigns.who import Who
from checks.cards import Result
from checks.kinds import RollKind
from checks.records import Record
from rules import d20
from rules.limits import Limits
from web.faults import require_within


class SpendRecord(Record, frozen=True, kw_only=True, tag="spend"):
    who: Who
    sd: int

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        return [(Result(who=self.who, title=f"spends {self.sd} SD", sd=self.sd),)]

    def sentence(self, results: tuple[Result, ...]) -> str:
        return f"{self.who.name} spends {self.sd} SD{': ' if self.note else ''}{self.note}."

    def mention(self) -> str:
        return f"{self.who.name}’s spending of {self.sd} SD"

    def swapped(self, swap: Swap) -> Self:
        return replace(self, who=self.who.swapped(swap))

    def check_in_file(self) -> None:
        self.who.check_in_file()
        require_within(Limits(1, d20.SD.high), self.sd, "sd")


SPEND = RollKind(SpendRecord, "SD spent", "checks/entries/card.html")
