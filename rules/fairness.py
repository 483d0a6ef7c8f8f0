"""Whether dice behave as fair dice do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from .chance import Average, Count

MOST_BARS = 20
ENOUGH_DICE = 30
CHART_RISK = 0.05
"""How often fair dice put any bar of one chart outside its range."""
FALSE_ALARMS = 0.01
"""How often fair dice earn an `UNUSUAL` for anyone at a table, however large."""


class Bar(NamedTuple):
    faces: range
    rolled: Count


class FaceTally:
    """The dice of one size. Past `MOST_BARS` sides, neighbouring faces share a bar."""

    def __init__(self, sides: int) -> None:
        self.sides = sides
        self._width = -(-sides // MOST_BARS)
        self._bars = Counter[int]()
        self._total = 0

    def add(self, face: int, times: int = 1) -> None:
        self._bars[(face - 1) // self._width] += times
        self._total += face * times

    @property
    def dice(self) -> int:
        return self._bars.total()

    @property
    def average(self) -> Average:
        return Average(self._total, self.dice, self.sides)

    def bars(self) -> list[Bar]:
        faces, dice = range(1, self.sides + 1), self.dice
        groups = [faces[at : at + self._width] for at in range(0, self.sides, self._width)]
        return [
            Bar(group, Count(self._bars[place], dice, len(group) / self.sides))
            for place, group in enumerate(groups)
        ]

    def ranges(self) -> list[tuple[int, int]]:
        """What chance allows each bar, given that the eye goes to the oddest of them."""
        bars = self.bars()
        return [bar.rolled.allowed(CHART_RISK / len(bars)) for bar in bars]


class Tally:
    """The dice and checks of one roller, or of a whole table."""

    def __init__(self) -> None:
        self.sizes: dict[int, FaceTally] = {}
        self._checks = self._successes = 0
        self._odds = 0.0

    def add_die(self, sides: int, face: int, times: int = 1) -> None:
        if sides == 1:
            return
        if sides not in self.sizes:
            self.sizes[sides] = FaceTally(sides)
        self.sizes[sides].add(face, times)

    def add_check(self, odds: float, *, success: bool, times: int = 1) -> None:
        self._checks += times
        self._successes += success * times
        self._odds += odds * times

    @property
    def dice(self) -> int:
        return sum(size.dice for size in self.sizes.values())

    @property
    def successes(self) -> Count:
        return Count(self._successes, self._checks, self._odds / max(1, self._checks))


class Judgement(Enum):
    TOO_FEW = auto()
    FAIR = auto()
    STRAY = auto()
    """Something is outside its range, as something will be when enough things are compared."""
    UNUSUAL = auto()


@dataclass(frozen=True)
class Comparison:
    """One look at a tally: a bar or the average of one size of die, or else the successes."""

    rarity: float
    is_high: bool
    sides: int | None = None
    faces: range | None = None


class Finding(NamedTuple):
    judgement: Judgement
    oddest: Comparison


def judge(tallies: Sequence[Tally]) -> list[Finding]:
    """A finding for each. They share one allowance of false alarms (Bonferroni's correction)."""
    comparisons = [list(_compare(tally)) for tally in tallies]
    made = sum(len(own) for tally, own in zip(tallies, comparisons, strict=True) if tally.dice)
    alarm = FALSE_ALARMS / max(1, made)
    findings = []
    for tally, own in zip(tallies, comparisons, strict=True):
        oddest = min(own, key=lambda comparison: comparison.rarity)
        if oddest.rarity <= alarm:
            judgement = Judgement.UNUSUAL
        elif tally.dice < ENOUGH_DICE:
            judgement = Judgement.TOO_FEW
        elif any(c.rarity <= CHART_RISK for c in own if c.faces or not c.sides):
            judgement = Judgement.STRAY
        else:
            judgement = Judgement.FAIR
        findings.append(Finding(judgement, oddest))
    return findings


def _compare(tally: Tally) -> Iterator[Comparison]:
    yield _compared(tally.successes)
    for sides, size in sorted(tally.sizes.items()):
        yield _compared(size.average, sides)
        bars = size.bars()
        # Of bars that are equally far out, the tall one explains the short ones.
        faces, rolled = min(bars, key=lambda bar: (bar.rolled.rarity(), -bar.rolled.seen))
        rarity = min(1.0, rolled.rarity() * len(bars))
        yield Comparison(rarity, rolled.seen > rolled.expected, sides, faces)


def _compared(figure: Count | Average, sides: int | None = None) -> Comparison:
    return Comparison(figure.rarity(), figure.seen > figure.expected, sides)
