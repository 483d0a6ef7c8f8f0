"""A formula that harms or heals, and what a roll has been applied to."""

from typing import Self

from msgspec.structs import replace

from campaigns.files import Swap
from campaigns.who import Who
from characters.counters import Moved
from characters.models import Character
from checks.formulas import check_stored, stored
from checks.sheet_numbers import values_for
from rules import notation
from rules.counters import COUNTS
from rules.limits import Limits
from web.faults import clean_name, require, require_within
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
        return stored(self.formula)

    def as_rolled_by(self, roller: Character) -> str:
        formula = self.parsed()
        if not formula.names:
            return str(self)
        return f"{formula.given(dict(values_for(formula, roller))).reading} {self.word}"

    def check_in_file(self) -> None:
        check_stored(self.formula, "effect.formula", as_amount=True)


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
