"""A contest: two totals, no DC, and a tie is a stalemate."""

from dataclasses import dataclass
from fractions import Fraction

from ..dice import Dice, Faces, Part, nonzero
from .effort import Effort


@dataclass(frozen=True, kw_only=True)
class Side(Effort):
    def parts(self, ability: str = "ability", modifier: str = "modifier") -> tuple[Part, ...]:
        # With no DC to raise, strain comes off the total.
        return (*super().parts(ability, modifier), *nonzero(Part("strain", -self.strain)))


@dataclass(frozen=True)
class ContestResult:
    totals: tuple[int, int]

    @property
    def winner(self) -> int | None:
        """0 or 1, or None for a stalemate."""
        first, second = self.totals
        return None if first == second else self.totals.index(max(self.totals))


def contest(first: Side, first_faces: Faces, second: Side, second_faces: Faces) -> ContestResult:
    return ContestResult((first.total(first_faces), second.total(second_faces)))


def contest_odds(first: Side, second: Side) -> Fraction:
    """The chance that the first side wins. A stalemate is not a win."""
    own = first.dice.count
    both = Dice(own + second.dice.count, first.dice.sides)
    return both.odds(lambda faces: contest(first, faces[:own], second, faces[own:]).winner == 0)
