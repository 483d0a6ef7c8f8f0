"""A named number that stays between 0 and its maximum: hit points, armour, arrows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from .limits import Limits

COUNTS = Limits(0, 99_999)


@dataclass(frozen=True)
class Counter:
    name: str
    value: int = 0
    maximum: int = 0
    """0 while it is blank: nobody has given it a number yet."""

    def __post_init__(self) -> None:
        COUNTS.require("maximum", self.maximum)
        Limits(0, self.maximum).require("value", self.value)

    @property
    def is_blank(self) -> bool:
        return not self.maximum

    def at(self, value: int) -> Self:
        """As near to that as it can go."""
        return replace(self, value=max(0, min(value, self.maximum)))

    def moved(self, by: int) -> Self:
        return self.at(self.value + by)

    def refilled(self) -> Self:
        return self.at(self.maximum)

    def with_maximum(self, maximum: int) -> Self:
        """A full counter stays full. Any other keeps its value, as far as that fits."""
        value = maximum if self.value == self.maximum else min(self.value, maximum)
        return replace(self, value=value, maximum=maximum)


def is_down(counters: Sequence[Counter]) -> bool:
    return bool(counters) and not counters[0].is_blank and counters[0].value == 0


def change_for(total: int, *, heals: bool = False, half: bool = False) -> int:
    """Of a rolled effect. Half is rounded down. A total below 0 does nothing: harm never heals."""
    amount = max(0, total) // (2 if half else 1)
    return amount if heals else -amount
