"""A named number that stays between 0 and its maximum: hit points, armour, arrows."""

from collections.abc import Iterable, Sequence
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
    key: str = ""
    times_set: int = 0
    """Setting it overrides every change before, so those can no longer be undone."""

    def __post_init__(self) -> None:
        COUNTS.require("maximum", self.maximum)
        Limits(0, self.maximum).require("value", self.value)

    @property
    def is_blank(self) -> bool:
        return not self.maximum

    def at(self, value: int) -> Self:
        """As near to that as it can go."""
        return replace(self, value=_fitted(value, self.maximum))

    def moved(self, by: int) -> Self:
        return self.at(self.value + by)

    def set_to(self, value: int, maximum: int) -> Self:
        return replace(self, value=value, maximum=maximum, times_set=self.times_set + 1)

    def refilled(self) -> Self:
        return self.set_to(self.maximum, self.maximum)

    def with_maximum(self, maximum: int) -> Self:
        """It keeps its value, as far as that fits. A blank one has none, and is filled."""
        if self.is_blank:
            return self.set_to(maximum, maximum)
        return replace(self, value=min(self.value, maximum), maximum=maximum)


def replay(value: int, changes: Iterable[tuple[int, int]]) -> int:
    """The value after each change in turn: the maximum that held then, and how far it moved."""
    for maximum, by in changes:
        value = _fitted(_fitted(value, maximum) + by, maximum)
    return value


def is_down(counters: Sequence[Counter]) -> bool:
    return bool(counters) and not counters[0].is_blank and counters[0].value == 0


def change_for(total: int, *, heals: bool = False, half: bool = False) -> int:
    """Of a rolled effect. Half is rounded down. A total below 0 does nothing: harm never heals."""
    amount = max(0, total) // (2 if half else 1)
    return amount if heals else -amount


def _fitted(value: int, maximum: int) -> int:
    return max(0, min(value, maximum))
