"""Who goes when. Names stand for characters, and `ready` holds those who can take a turn.

A round keeps a list of who is still to go, so moving someone neither skips nor doubles their turn.
Those who share a place begin their turns together, and each ends its own.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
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
class Strike:
    """A roll with an effect, made during the roller's turn."""

    who: str
    roll: str
    at: Names


@dataclass(frozen=True)
class Turn:
    who: str
    """In a shared place, the one at hand."""
    round: int
    to_go: Names
    """The others who have yet to end a turn in this round."""
    counted: Conditions | None = None
    """Once it has been played to its end: the conditions that it wore down, for Back."""
    skips: tuple[Skip, ...] = ()
    """Those between the turn before and this one."""
    strikes: tuple[Strike, ...] = ()


@dataclass(frozen=True)
class Order:
    places: Names
    turn: Turn
    earlier: tuple[Turn, ...] = ()
    shared: tuple[Names, ...] = ()
    """The members of each shared place. They stand together in `places`."""
    lineups: dict[int, Names] = field(default_factory=dict)
    """If each round is rolled for: the `places` of the others, so that none is rolled twice."""

    @classmethod
    def of(cls, places: Iterable[Iterable[str]]) -> Self:
        """Before the first turn. Each place is given as its members."""
        members = [tuple(place) for place in places]
        names = tuple(chain(*members))
        return cls(names, Turn(NOBODY, 1, names), shared=_several(members))

    def place_of(self, name: str) -> Names:
        return next((place for place in self.shared if name in place), (name,))

    @property
    def by_place(self) -> tuple[Names, ...]:
        return tuple(place for place, _ in groupby(self.places, self.place_of))

    @property
    def acting(self) -> Names:
        """Whose turns are under way."""
        who = self.turn.who
        place = self.place_of(who) if who else ()
        return tuple(name for name in place if name == who or name in self.turn.to_go)

    def acting_unlike(self, other: "Order") -> Names:
        """Those of `acting` whose turn is not the same one that is under way there."""
        same = other.acting if other.turn.round == self.turn.round else ()
        return _without(self.acting, *same)

    def coming(self, ready: Container[str], *, this_round: bool = False) -> Names:
        """Everyone else who is ready, in the order of their next turns."""
        later = sorted(self.places, key=lambda name: name not in self.turn.to_go)
        known = (name for name in later if name in self.turn.to_go or not this_round)
        return _without(tuple(name for name in known if name in ready), *self.acting)

    def next(
        self, ready: Container[str], counted: Conditions | None = None, skips: tuple[Skip, ...] = ()
    ) -> Self | None:
        """None if nobody is ready. Whoever is passed over waits for the next round."""
        for number, place, after in self._ahead():
            for who in place:
                if who in ready:
                    to_go = (*_without(place, who), *after)
                    return self._then(Turn(who, number, to_go, skips=skips), counted)
        return None

    def passed_over(self, ready: Container[str]) -> Names:
        """Whose turns `next` would skip."""
        passed: list[str] = []
        for _, place, _ in self._ahead():
            if any(name in ready for name in place):
                return tuple(passed)
            passed += place
        return ()

    def lacks_lineup(self, ready: Container[str]) -> bool:
        """Whether `next` would start a round that has not been rolled for."""
        ahead = (n for n, place, _ in self._ahead() if any(name in ready for name in place))
        return next(ahead, self.turn.round) not in (self.turn.round, *self.lineups)

    def with_lineup(self, places: Iterable[Names]) -> Self:
        """For the next round."""
        return replace(self, lineups=self.lineups | {self.turn.round + 1: tuple(chain(*places))})

    def back(self) -> Self | None:
        return self._at(self.earlier[-1], self.earlier[:-1]) if self.earlier else None

    def take(self, name: str) -> Self:
        """Another of those who are acting comes to hand. That is no step for Back."""
        to_go = _without((self.turn.who, *self.turn.to_go), name)
        return replace(self, turn=replace(self.turn, who=name, to_go=to_go))

    def jump(self, name: str, *, new_round: bool = False) -> Self:
        """The round goes on from there, in the order as it stands."""
        number, place = self.turn.round + new_round, self.place_of(name)
        to_go = (*_without(place, name), *self._after(name))
        if self.turn.who in place and not new_round:
            to_go = self.take(name).turn.to_go
        lineups = {n: places for n, places in self.lineups.items() if n != number}
        return replace(self, lineups=lineups)._then(Turn(name, number, to_go), None)

    @property
    def behind(self) -> Names:
        """Those whom the round has passed."""
        if self.turn.who:
            return _without(self.places, *self.acting, *self._after(self.turn.who))
        return _without(self.places, *self.turn.to_go)

    def halted(self) -> Self:
        """It is nobody's turn, and the round keeps its place."""
        return replace(self, turn=replace(self.turn, who=NOBODY))

    def struck(self, strike: Strike) -> Self:
        strikes = (*self.turn.strikes, strike)[-STEPS_BACK:]
        return replace(self, turn=replace(self.turn, strikes=strikes))

    def add(self, name: str, before: str = NOBODY) -> Self:
        """Someone put ahead of the turn first goes in the next round."""
        first = self.place_of(before)[0]
        grown = self._lined_up(lambda places: _placed(places, (name,), first))
        return grown._owing(name, lambda turn: name in grown._after(turn.who))

    def join(self, name: str, fellow: str) -> Self:
        """A newcomer shares that one's place, and goes in this round unless it has passed."""
        place = self.place_of(fellow)

        def with_newcomer(places: Names) -> Names:
            at = places.index(place[-1]) + 1
            return (*places[:at], name, *places[at:])

        shared = (*(each for each in self.shared if each != place), (*place, name))
        grown = replace(self._lined_up(with_newcomer), shared=shared)
        return grown._owing(name, lambda turn: turn.who in place or fellow in turn.to_go)

    def move(self, name: str, before: str = NOBODY) -> Self:
        """With all who share their place."""
        place, first = self.place_of(name), self.place_of(before)[0]
        return self if first in place else replace(self, places=_placed(self.places, place, first))

    def remove(self, name: str) -> Self:
        """If the turn was theirs, it is now nobody's."""
        turns: list[Turn] = []
        for each in (*self.earlier, self.turn):
            inherited = turns.pop().skips if turns and turns[-1].who == name else ()
            skips = tuple(skip for skip in inherited + each.skips if skip.who != name)
            turns.append(replace(each, to_go=_without(each.to_go, name), skips=skips))
        *earlier, turn = turns
        left = replace(
            self._lined_up(lambda places: _without(places, name)),
            turn=turn,
            earlier=tuple(earlier),
            shared=_several(_without(place, name) for place in self.shared),
        )
        return left.halted() if turn.who == name else left

    def _ahead(self) -> Iterator[tuple[int, Names, Names]]:
        """The rest of this round and all of the next: a round, who goes together, and who after."""
        now, acting = self.turn.round, self.acting
        left = (name for name in self.places if name in self.turn.to_go)
        this_round = tuple(sorted(left, key=lambda name: name not in acting))
        for number, line in ((now, this_round), (now + 1, self.lineups.get(now + 1, self.places))):
            for _, members in groupby(line, self.place_of):
                place = tuple(members)
                yield number, place, line[line.index(place[-1]) + 1 :]

    def _after(self, name: str) -> Names:
        return self.places[self.places.index(self.place_of(name)[-1]) + 1 if name else 0 :]

    def _lined_up(self, change: Callable[[Names], Names]) -> Self:
        lineups = {number: change(places) for number, places in self.lineups.items()}
        return replace(self, places=change(self.places), lineups=lineups)

    def _owing(self, newcomer: str, is_to_come: Callable[[Turn], bool]) -> Self:
        *earlier, turn = (
            replace(each, to_go=(*each.to_go, newcomer)) if is_to_come(each) else each
            for each in (*self.earlier, self.turn)
        )
        return replace(self, turn=turn, earlier=tuple(earlier))

    def _then(self, turn: Turn, counted: Conditions | None) -> Self:
        if not self.turn.who:  # nobody's turn is no step for Back
            return self._at(replace(turn, skips=self.turn.skips + turn.skips), self.earlier)
        if turn.round == self.turn.round and turn.who in self.place_of(self.turn.who):
            turn = replace(turn, strikes=self.turn.strikes)
        return self._at(turn, (*self.earlier, replace(self.turn, counted=counted))[-STEPS_BACK:])

    def _at(self, turn: Turn, earlier: tuple[Turn, ...]) -> Self:
        moved = replace(self, turn=turn, earlier=earlier)
        if turn.round not in self.lineups:
            return moved
        oldest = (*earlier, turn)[0].round
        known = self.lineups | {self.turn.round: self.places}
        lineups = {n: places for n, places in known.items() if oldest <= n != turn.round}
        return replace(moved, places=known[turn.round], lineups=lineups)


def ranked(totals: dict[str, int], *, low_first: bool) -> Names:
    """Ties keep the order given."""
    return tuple(sorted(totals, key=totals.__getitem__, reverse=not low_first))


def _several(places: Iterable[Names]) -> tuple[Names, ...]:
    return tuple(place for place in places if len(place) > 1)


def _without(names: Names, *gone: str) -> Names:
    return tuple(each for each in names if each not in gone)


def _placed(places: Names, members: Names, before: str) -> Names:
    others = _without(places, *members)
    at = others.index(before) if before else len(others)
    return (*others[:at], *members, *others[at:])
