"""What both systems know about dice: their faces, and exact odds by counting."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from .limits import Limits

Die = Callable[[int], int]
"""Given a number of sides, returns a face from 1 to that number."""

Faces = tuple[int, ...]


@dataclass(frozen=True)
class Outcome:
    total: int
    success: bool


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int

    def roll(self, die: Die) -> Faces:
        return tuple(die(self.sides) for _ in range(self.count))

    def require(self, faces: Faces) -> None:
        if len(faces) != self.count:
            raise ValueError(f"this roll takes {self.count}d{self.sides}, not {len(faces)} dice")
        for face in faces:
            Limits(1, self.sides).require("a face", face)

    def odds(self, succeeds: Callable[[Faces], bool]) -> Fraction:
        every_roll = product(range(1, self.sides + 1), repeat=self.count)
        return Fraction(sum(map(succeeds, every_roll)), self.sides**self.count)


@dataclass(frozen=True)
class Part:
    """One named number in a sum, such as "+2 proficient"."""

    label: str
    value: int


def nonzero(*parts: Part) -> tuple[Part, ...]:
    return tuple(part for part in parts if part.value)
