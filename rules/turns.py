"""Who goes when. Names stand for characters, and `ready` holds those who can take a turn.

A round keeps a list of who is still to go, so moving someone neither skips nor doubles their turn.
"""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

from .conditions import Conditions

NOBODY = ""
STEPS_BACK = 30

Names = tuple[str, ...]


@dataclass(frozen=True)
class Skip:
    """A turn that was passed over, with the conditions that it wore down all the same."""

    who: str
    counted: Conditions


@dataclass(frozen=True)
class Turn:
    who: str
    round: int
    to_go: Names
    """Whose turn is still to come in this round."""
    counted: Conditions | None = None
    """Once it has been played to its end: the conditions that it wore down, for Back."""
    skips: tuple[Skip, ...] = ()
    """Those between the turn before and this one."""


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

    def next(
        self, ready: Container[str], counted: Conditions | None = None, skips: tuple[Skip, ...] = ()
    ) -> Self | None:
        """None if nobody is ready. Whoever is passed over waits for the next round."""
        turn = next((each for each in self._ahead() if each.who in ready), None)
        return self._then(replace(turn, skips=skips), counted) if turn else None

    def passed_over(self, ready: Container[str]) -> Names:
        """Whose turns `next` would skip."""
        ahead = tuple(each.who for each in self._ahead())
        return next((ahead[:at] for at, name in enumerate(ahead) if name in ready), ())

    def back(self) -> Self | None:
        if not self.earlier:
            return None
        return replace(self, turn=self.earlier[-1], earlier=self.earlier[:-1])

    def jump(self, name: str, *, new_round: bool = False) -> Self:
        """The round goes on from there."""
        return self._then(Turn(name, self.turn.round + new_round, self._after(name)), None)

    @property
    def behind(self) -> Names:
        """The places that the round has passed."""
        if self.turn.who:
            return self.places[: self.places.index(self.turn.who)]
        return tuple(name for name in self.places if name not in self.turn.to_go)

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
        turns: list[Turn] = []
        for each in (*self.earlier, self.turn):
            inherited = turns.pop().skips if turns and turns[-1].who == name else ()
            skips = tuple(skip for skip in inherited + each.skips if skip.who != name)
            turns.append(replace(each, to_go=_without(each.to_go, name), skips=skips))
        *earlier, turn = turns
        left = replace(self, places=_without(self.places, name), turn=turn, earlier=tuple(earlier))
        return left.halted() if turn.who == name else left

    def _ahead(self) -> Iterator[Turn]:
        """The rest of this round, and all of the next."""
        this_round = tuple(name for name in self.places if name in self.turn.to_go)
        for number, line in ((self.turn.round, this_round), (self.turn.round + 1, self.places)):
            for at, name in enumerate(line):
                yield Turn(name, number, line[at + 1 :])

    def _after(self, name: str) -> Names:
        return self.places[self.places.index(name) + 1 :] if name else self.places

    def _then(self, turn: Turn, counted: Conditions | None) -> Self:
        if not self.turn.who:  # nobody's turn is no step for Back
            return replace(self, turn=replace(turn, skips=self.turn.skips + turn.skips))
        over = replace(self.turn, counted=counted)
        return replace(self, turn=turn, earlier=(*self.earlier, over)[-STEPS_BACK:])


def ranked(totals: dict[str, int], *, low_first: bool) -> Names:
    """Ties keep the order given."""
    return tuple(sorted(totals, key=totals.__getitem__, reverse=not low_first))


def _without(names: Names, name: str) -> Names:
    return tuple(each for each in names if each != name)


def _placed(places: Names, name: str, before: str) -> Names:
    others = _without(places, name)
    at = others.index(before) if before else len(others)
    return (*others[:at], name, *others[at:])
