"""The dice of one term as they lie on the table, and the cup that they come from."""

from dataclasses import dataclass, replace

from ..dice import Die
from ..limits import Limits
from .errors import NotationError
from .limits import MAX_DICE, TOO_MANY_DICE

FATE_SIDES = 3
FATE_OFFSET = 2


@dataclass(frozen=True)
class RolledDie:
    """`face` is the draw, from 1 to `sides`. `value` is what it adds to the total if `kept`."""

    sides: int
    face: int
    value: int
    kept: bool = True
    fate: bool = False


class Cup:
    """Hands out the dice of one roll, up to the limit for a whole formula."""

    def __init__(self, die: Die) -> None:
        self._die = die
        self._drawn = 0

    def draw(self, sides: int, position: int) -> int:
        if self._drawn == MAX_DICE:
            raise NotationError(TOO_MANY_DICE, position)
        self._drawn += 1
        face = self._die(sides)
        Limits(1, sides).require("a face", face)
        return face


class Pool:
    """Every die that a term has drawn, in order. A die that stops counting stays in the list."""

    def __init__(self, cup: Cup, sides: int, *, fate: bool, position: int) -> None:
        self._cup = cup
        self._sides = sides
        self._fate = fate
        self._position = position
        self.dice: list[RolledDie] = []

    def draw(self) -> RolledDie:
        face = self._cup.draw(self._sides, self._position)
        value = face - FATE_OFFSET if self._fate else face
        self.dice.append(RolledDie(self._sides, face, value, fate=self._fate))
        return self.dice[-1]

    def kept(self) -> list[int]:
        """The indexes of the dice that still count."""
        return [index for index, die in enumerate(self.dice) if die.kept]

    def showing(self, face: int) -> list[int]:
        return [index for index in self.kept() if self.dice[index].face == face]

    def ranked(self, *, highest_first: bool) -> list[int]:
        return sorted(self.kept(), key=lambda index: self.dice[index].value, reverse=highest_first)

    def discard(self, index: int) -> None:
        self.dice[index] = replace(self.dice[index], kept=False)

    def count_as(self, index: int, value: int) -> None:
        self.dice[index] = replace(self.dice[index], value=value)
