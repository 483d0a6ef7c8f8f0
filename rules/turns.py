"""Who goes when. Names stand for characters, and `ready` holds those who can take a turn.

A round keeps a list of who is still to go, so moving someone neither skips nor doubles their turn.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import Self

from .conditions import Conditions

NOBODY = ""
STEPS_BACK = 30

Names = tuple[str, ...]


@dataclass(frozen=True)
class Turn:
    who: str
    round: int
    to_go: Names
    """Whose turn is still to come in this round."""
    counted: Conditions | None = None
    """Once it has been played to its end: the conditions that it wore down, for Back."""


@dataclass(frozen=True)
class Order:
    places: Names
    turn: Turn
    earlier: tuple[Turn, ...] = ()

    @classmethod
    def of(cls, names: Iterable[str]) -> Self:
        """Before the first turn."""
        places = tuple(names)
        return cls(places, Turn(NOBODY, 1, places))

    def coming(self, ready: Container[str]) -> Names:
        """Everyone else who is ready, in the order of their next turns."""
        later = sorted(self.places, key=lambda name: name not in self.turn.to_go)
        return tuple(name for name in later if name in ready and name != self.turn.who)

    def next(self, ready: Container[str], counted: Conditions | None = None) -> Self | None:
        """None if nobody is ready. Whoever is passed over waits for the next round."""
        this_round = tuple(name for name in self.places if name in self.turn.to_go)
        for number, line in ((self.turn.round, this_round), (self.turn.round + 1, self.places)):
            for at, name in enumerate(line):
                if name in ready:
                    return self._then(Turn(name, number, line[at + 1 :]), counted)
        return None

    def back(self) -> Self | None:
        if not self.earlier:
            return None
        return replace(self, turn=self.earlier[-1], earlier=self.earlier[:-1])

    def jump(self, name: str) -> Self:
        """The round goes on from there."""
        return self._then(Turn(name, self.turn.round, self._after(name)), None)

    def halted(self) -> Self:
        """It is nobody's turn, and the round keeps its place."""
        return replace(self, turn=replace(self.turn, who=NOBODY))

    def add(self, name: str, before: str = NOBODY) -> Self:
        """Someone put ahead of the turn first goes in the next round."""
        grown = replace(self, places=_placed(self.places, name, before))

        def with_newcomer(turn: Turn) -> Turn:
            is_to_come = name in grown._after(turn.who)
            return replace(turn, to_go=(*turn.to_go, name)) if is_to_come else turn

        earlier = tuple(map(with_newcomer, self.earlier))
        return replace(grown, turn=with_newcomer(self.turn), earlier=earlier)

    def move(self, name: str, before: str = NOBODY) -> Self:
        return replace(self, places=_placed(self.places, name, before))

    def remove(self, name: str) -> Self:
        """If the turn was theirs, it is now nobody's."""

        def without(turn: Turn) -> Turn:
            return replace(turn, to_go=_without(turn.to_go, name))

        turn = self.halted().turn if self.turn.who == name else self.turn
        earlier = tuple(without(each) for each in self.earlier if each.who != name)
        return replace(
            self, places=_without(self.places, name), turn=without(turn), earlier=earlier
        )

    def _after(self, name: str) -> Names:
        return self.places[self.places.index(name) + 1 :] if name else self.places

    def _then(self, turn: Turn, counted: Conditions | None) -> Self:
        over = (replace(self.turn, counted=counted),) if self.turn.who else ()
        return replace(self, turn=turn, earlier=(*self.earlier, *over)[-STEPS_BACK:])


def ranked(totals: dict[str, int], *, low_first: bool) -> Names:
    """Ties keep the order given."""
    return tuple(sorted(totals, key=totals.__getitem__, reverse=not low_first))


def _without(names: Names, name: str) -> Names:
    return tuple(each for each in names if each != name)


def _placed(places: Names, name: str, before: str) -> Names:
    others = _without(places, name)
    at = others.index(before) if before else len(others)
    return (*others[:at], name, *others[at:])
