"""A name on a character: what it does to a check, and how long it lasts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from .dice import Part, nonzero
from .limits import Limits

MODIFIERS = Limits(-20, 20)
TURNS = Limits(0, 99)


class Edge(StrEnum):
    NONE = ""
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


@dataclass(frozen=True)
class Sway:
    """What one condition does to one check. A stored roll keeps these."""

    name: str
    modifier: int = 0
    edge: Edge = Edge.NONE

    def __post_init__(self) -> None:
        MODIFIERS.require("modifier", self.modifier)


Sways = tuple[Sway, ...]


def parts(sways: Sways) -> tuple[Part, ...]:
    return nonzero(*(Part(sway.name, sway.modifier) for sway in sways))


def have_edge(sways: Sways, edge: Edge) -> bool:
    return any(sway.edge == edge for sway in sways)


@dataclass(frozen=True)
class Condition:
    name: str
    modifier: int = 0
    edge: Edge = Edge.NONE
    against: bool = False
    """It sways checks against the bearer, and not the bearer's own."""
    once: bool = False
    """It lasts for the next check that it sways."""
    turns: int = 0
    """How many of the bearer's turns it has left, if it counts them."""
    under_way: bool = False
    """It was there when the bearer's present turn began, so that turn counts."""

    def __post_init__(self) -> None:
        MODIFIERS.require("modifier", self.modifier)
        TURNS.require("turns", self.turns)

    @property
    def sways(self) -> bool:
        return bool(self.modifier or self.edge)

    def is_called(self, name: str) -> bool:
        return self.name.casefold() == name.casefold()

    def at_rest(self) -> Self:
        return replace(self, under_way=False)


Conditions = tuple[Condition, ...]


def swaying(borne: Iterable[Condition], *, against: bool) -> Conditions:
    return tuple(each for each in borne if each.sways and each.against == against)


def sways_on(roller: Iterable[Condition], target: Iterable[Condition] = ()) -> Sways:
    """All that sways a check by one bearer against another."""
    acting = swaying(roller, against=False) + swaying(target, against=True)
    return tuple(Sway(each.name, each.modifier, each.edge) for each in acting)


def after_check(borne: Conditions, *, against: bool) -> Conditions:
    """What is left once the bearer has made a check, or had one made against them."""
    used = swaying(borne, against=against)
    return tuple(each for each in borne if not (each.once and each in used))


def with_condition(borne: Conditions, new: Condition) -> Conditions:
    """One of the same name gives way to it, in the same place."""
    if any(each.is_called(new.name) for each in borne):
        return tuple(new if each.is_called(new.name) else each for each in borne)
    return (*borne, new)


def at_turn_start(borne: Conditions) -> Conditions:
    return tuple(replace(each, under_way=each.turns > 0) for each in borne)


def at_turn_end(borne: Conditions) -> Conditions:
    return tuple(left for each in borne if (left := _counted(each)))


def before_turn_end(borne: Conditions, counted: Conditions) -> Conditions:
    """Gives back the turn that the `counted` lost. Whatever was changed by hand since stays."""
    for was in counted:
        now = next((each.at_rest() for each in borne if each.is_called(was.name)), None)
        if now == _counted(was):
            borne = with_condition(borne, was)
    return borne


def after_fight(borne: Conditions) -> Conditions:
    return tuple(each for each in borne if not each.turns)


def _counted(condition: Condition) -> Condition | None:
    if not condition.under_way:
        return condition
    left = condition.turns - 1
    return replace(condition, turns=left, under_way=False) if left else None
