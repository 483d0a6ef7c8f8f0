"""A formula that has been read, and the result of rolling it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from ..dice import Die
from .arithmetic import Node, filled_in
from .errors import NotationError
from .goals import Goal
from .names import Reference
from .odds import odds_of
from .pool import Cup
from .terms import RolledTerm, Term


@dataclass(frozen=True)
class Rolled:
    total: int
    terms: tuple[RolledTerm, ...]
    success: bool | None = None
    """None without a goal."""


@dataclass(frozen=True)
class Formula:
    arithmetic: Node
    terms: tuple[Term, ...]
    comment: str
    goal: Goal | None = None
    times: int = 1
    names: tuple[Reference, ...] = ()
    """Those that still lack a value, each once."""

    @property
    def reading(self) -> str:
        """The formula in one standard spelling, with its labels and without its comment."""
        times = f"{self.times}x " if self.times > 1 else ""
        goal = f" {self.goal.sign} {self.goal.reading}" if self.goal else ""
        return times + self.arithmetic.show(self.terms) + goal

    @property
    def has_dice(self) -> bool:
        return bool(self.terms)

    @property
    def amount(self) -> Self:
        """One roll of it, with no goal."""
        return replace(self, goal=None, times=1)

    def given(self, values: Mapping[str, int]) -> Self:
        """With values for its names, each under its `str`, such as "@Breath"."""
        if not self.names:
            return self
        goal = self.goal and replace(self.goal, arithmetic=filled_in(self.goal.arithmetic, values))
        names = tuple(name for name in self.names if str(name) not in values)
        return replace(self, arithmetic=filled_in(self.arithmetic, values), goal=goal, names=names)

    def odds(self) -> Fraction | None:
        """Of one roll meeting the goal. None unless the dice are a plain sum."""
        return odds_of(self.arithmetic, self.terms, self.goal) if self.goal else None

    def roll(self, die: Die) -> Rolled:
        """Raises NotationError if the dice that come up break a limit or divide by zero."""
        if self.times > 1:
            raise NotationError(f"This is {self.times} rolls, and only one is wanted here.", 0)
        return self._roll(Cup(die))

    def roll_each(self, die: Die) -> tuple[Rolled, ...]:
        """One for each repeat."""
        cup = Cup(die)
        return tuple(self._roll(cup) for _ in range(self.times))

    def _roll(self, cup: Cup) -> Rolled:
        terms = tuple(term.roll(cup) for term in self.terms)
        total = self.arithmetic.evaluate([term.total for term in terms])
        return Rolled(total, terms, self.goal.is_met_by(total) if self.goal else None)
