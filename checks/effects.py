"""A formula that harms or heals, and what a roll has been applied to."""

from typing import Self

from msgspec.structs import replace

from campaigns.files import Swap
from campaigns.who import Who
from characters.counters import Moved
from rules import notation
from rules.counters import COUNTS
from rules.limits import Limits
from web.faults import Fault, clean_name, require, require_within
from web.values import Value

TURNS = Limits(1, 1_000_000)


class Effect(Value, frozen=True, kw_only=True):
    formula: str
    heals: bool = False

    def __str__(self) -> str:
        return f"{self.formula} {self.word}"

    @property
    def word(self) -> str:
        return "healing" if self.heals else "damage"

    def parsed(self) -> notation.Formula:
        return notation.parse(self.formula, stored=True)

    def check_in_file(self) -> None:
        try:
            self.parsed()
        except notation.NotationError as error:
            raise Fault("effect.formula", error.message) from None


class Applied(Value, frozen=True, kw_only=True):
    """Where a roll stands with one character's counter."""

    who: Who
    is_npc: bool = False
    turn: int
    """Rises with each Apply and Undo, so that a tap on an older card does nothing."""
    moved: Moved | None = None
    """None once it has been moved back."""
    half: bool = False

    def undone(self) -> Self:
        return replace(self, turn=self.turn + 1, moved=None, half=False)

    def swapped(self, swap: Swap, path: str) -> Self:
        return replace(self, who=self.who.swapped(swap, f"{path}.who"))

    def check_in_file(self) -> None:
        self.who.check_in_file()
        require(self.who.key, "who.key", "is missing.")
        require_within(TURNS, self.turn, "turn")
        if self.moved:
            clean_name(self.moved.counter, "moved.counter")
            require_within(COUNTS, self.moved.before, "moved.before")
            require_within(COUNTS, self.moved.after, "moved.after")
