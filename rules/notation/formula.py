"""A formula that has been read, and the result of rolling it."""

from dataclasses import dataclass

from ..dice import Die
from .arithmetic import Node
from .pool import Cup
from .terms import RolledTerm, Term


@dataclass(frozen=True)
class Rolled:
    total: int
    terms: tuple[RolledTerm, ...]


@dataclass(frozen=True)
class Formula:
    arithmetic: Node
    terms: tuple[Term, ...]
    comment: str

    @property
    def reading(self) -> str:
        """The formula in one standard spelling, with its labels and without its comment."""
        return self.arithmetic.show(self.terms)

    @property
    def has_dice(self) -> bool:
        return bool(self.terms)

    def roll(self, die: Die) -> Rolled:
        """Raises NotationError if the dice that come up break a limit or divide by zero."""
        cup = Cup(die)
        terms = tuple(term.roll(cup) for term in self.terms)
        return Rolled(self.arithmetic.evaluate([term.total for term in terms]), terms)
