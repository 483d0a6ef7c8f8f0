"""Where things go in a chart, in hundredths of its width and height, from the top left.

Templates draw these as percentages, so a chart fits any screen while its text keeps its size.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import NamedTuple

from rules.fairness import FaceTally

MOST_LABELS = 12


def faces_label(faces: range) -> str:
    return str(faces[0]) if len(faces) == 1 else f"{faces[0]}–{faces[-1]}"


def _place(value: float, whole: float) -> float:
    return round(100 * value / whole, 2)


class AxisMark(NamedTuple):
    at: float
    label: str


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class FaceRow(NamedTuple):
    label: str
    seen: int
    expected: float
    low: int
    high: int

    @property
    def is_outside(self) -> bool:
        return not self.low <= self.seen <= self.high


class Column(NamedTuple):
    row: FaceRow
    bar: Box
    band: Box
    expected: Box


@dataclass(frozen=True)
class FaceChart:
    size: FaceTally

    @cached_property
    def rows(self) -> list[FaceRow]:
        return [
            FaceRow(faces_label(faces), rolled.seen, rolled.expected, *allowed)
            for (faces, rolled), allowed in zip(self.size.bars(), self.size.ranges(), strict=True)
        ]

    @property
    def extremes(self) -> list[FaceRow]:
        """The two that players argue about."""
        return [self.rows[0], self.rows[-1]]

    @property
    def outside(self) -> list[str]:
        return [row.label for row in self.rows if row.is_outside]

    def columns(self) -> list[Column]:
        return [
            Column(
                row,
                bar=self._box(place, 0, row.seen, inset=0.25),
                band=self._box(place, row.low, row.high),
                expected=self._box(place, row.expected, row.expected),
            )
            for place, row in enumerate(self.rows)
        ]

    def x_ticks(self) -> list[AxisMark]:
        count = len(self.rows)
        if count < self.size.sides:  # labels such as 96–100 are wide
            places = [0, count // 2, count - 1]
        else:
            places = [0, *(range(1, count) if count <= MOST_LABELS else range(4, count, 5))]
        return [AxisMark(_place(place + 0.5, count), self.rows[place].label) for place in places]

    def y_ticks(self) -> list[AxisMark]:
        return [AxisMark(100 - at, str(self._top * at // 100)) for at in (0, 50, 100)]

    @cached_property
    def _top(self) -> int:
        """An even number of at most two figures and then zeros, so that the axis reads easily."""
        tallest = max(max(row.seen, row.high) for row in self.rows)
        step: int = 2 * 10 ** max(0, len(str(tallest)) - 2)
        return step * ceil(tallest / step)

    def _box(self, place: int, low: float, high: float, inset: float = 0) -> Box:
        count, top = len(self.rows), self._top
        x, width = _place(place + inset, count), _place(1 - 2 * inset, count)
        return Box(x, _place(top - high, top), width, _place(high - low, top))


@dataclass(frozen=True)
class OddsChart:
    """How the odds move with one thing, as a line for each way of rolling."""

    title: str
    caption: str
    axis: str
    steps: Sequence[int]
    curves: dict[str, Callable[[int], Fraction]]
    label: Callable[[int], str] = str

    @cached_property
    def _odds(self) -> list[list[Fraction]]:
        return [[odds(step) for step in self.steps] for odds in self.curves.values()]

    def rows(self) -> list[tuple[str, list[tuple[int, int]]]]:
        return [
            (self.label(step), [curve[place].as_integer_ratio() for curve in self._odds])
            for place, step in enumerate(self.steps)
        ]

    def lines(self) -> list[str]:
        return [
            " ".join(f"{self._x(at)},{_place(1 - float(odds), 1)}" for at, odds in enumerate(curve))
            for curve in self._odds
        ]

    def x_ticks(self) -> list[AxisMark]:
        every = 1 if len(self.steps) <= MOST_LABELS else 5
        return [
            AxisMark(self._x(place), self.label(step))
            for place, step in enumerate(self.steps)
            if step % every == 0
        ]

    def y_ticks(self) -> list[AxisMark]:
        return [AxisMark(100 - at, f"{at}%") for at in range(0, 101, 25)]

    def _x(self, place: int) -> float:
        return _place(place, len(self.steps) - 1)
