"""Counters stay between 0 and a maximum: hit points, arrows. Numbers have none: gold, AC."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from .limits import Limits

COUNTS = Limits(0, 99_999)
NUMBERS = Limits(-999_999, 999_999)


@dataclass(frozen=True)
class Counter:
    name: str
    value: int = 0
    maximum: int = 0
    """0 for a number, and for a counter that nobody has filled in yet."""
    key: str = ""
    times_set: int = 0
    """Setting it overrides every change before, so those can no longer be undone."""
    is_number: bool = False
    is_unset: bool = False
    """A number that nobody has filled in yet, which is not the same as 0."""

    def __post_init__(self) -> None:
        (Limits(0, 0) if self.is_number else COUNTS).require("maximum", self.maximum)
        self.limits.require("value", self.value)

    @classmethod
    def full(cls, name: str, maximum: int) -> Self:
        return cls(name, maximum, maximum)

    @classmethod
    def number(cls, name: str, value: int | None = None) -> Self:
        return cls(name, value or 0, is_number=True, is_unset=value is None)

    @property
    def limits(self) -> Limits:
        return NUMBERS if self.is_number else Limits(0, self.maximum)

    @property
    def is_blank(self) -> bool:
        return self.is_unset if self.is_number else not self.maximum

    @property
    def stated(self) -> int | None:
        """What a stat block says of it: a counter's maximum, or a number's value."""
        return None if self.is_blank else self.maximum or self.value

    def at(self, value: int) -> Self:
        """As near to that as it can go."""
        return replace(self, value=_fitted(value, self.limits), is_unset=False)

    def moved(self, by: int) -> Self:
        return self.at(self.value + by)

    def set_to(self, value: int, maximum: int = 0) -> Self:
        times_set = self.times_set + 1
        return replace(self, value=value, maximum=maximum, times_set=times_set, is_unset=False)

    def refilled(self) -> Self:
        return self if self.is_number else self.set_to(self.maximum, self.maximum)

    def with_maximum(self, maximum: int) -> Self:
        """It keeps its value, as far as that fits. A blank one has none, and is filled."""
        if self.is_blank:
            return self.set_to(maximum, maximum)
        return replace(self, value=min(self.value, maximum), maximum=maximum)


def replay(value: int, changes: Iterable[tuple[int, int]]) -> int:
    """The value after each change in turn: the maximum that held then, and how far it moved."""
    for maximum, by in changes:
        limits = Limits(0, maximum)
        value = _fitted(_fitted(value, limits) + by, limits)
    return value


def first_of(counters: Sequence[Counter]) -> Counter | None:
    """The one that takes damage, which is never a number."""
    return next((each for each in counters if not each.is_number), None)


def is_down(counters: Sequence[Counter]) -> bool:
    first = first_of(counters)
    return first is not None and not first.is_blank and first.value == 0


def change_for(total: int, *, heals: bool = False, half: bool = False) -> int:
    """Of a rolled effect. Half is rounded down. A total below 0 does nothing: harm never heals."""
    amount = max(0, total) // (2 if half else 1)
    return amount if heals else -amount


def _fitted(value: int, limits: Limits) -> int:
    return max(limits.low, min(value, limits.high))
