"""What a level brings."""

from collections.abc import Collection
from dataclasses import dataclass

from ..limits import Limits

LEVELS = Limits(1, 100)
THIRD_ABILITY_LEVEL = 20
ASCENDED_LEVEL = 21
_BONUS_BY_TIER = (2, 4, 6, 8, 9)


def _tier(level: int) -> int:
    LEVELS.require("level", level)
    return min((level - 1) // 4, len(_BONUS_BY_TIER) - 1)


def proficiency_bonus(level: int) -> int:
    return _BONUS_BY_TIER[_tier(level)]


def cap(level: int) -> int:
    """The most SD that one action takes without strain."""
    return proficiency_bonus(level)


def discipline_count(level: int) -> int:
    return 2 + _tier(level)


def proficient_ability_count(level: int) -> int:
    LEVELS.require("level", level)
    return 3 if level >= THIRD_ABILITY_LEVEL else 2


def swap_levels(start: int, end: int) -> tuple[int, ...]:
    """The levels that each earn one discipline swap on the way up from `start` to `end`."""
    LEVELS.require("start", start)
    LEVELS.require("end", end)
    return tuple(
        level
        for level in range(start + 1, end + 1)
        if _tier(level) > _tier(level - 1) or (level >= ASCENDED_LEVEL and level % 2 == 1)
    )


@dataclass(frozen=True)
class Quota:
    """Disciplines or proficient abilities: those chosen, against those that a level allows."""

    chosen: int
    allowed: int

    @property
    def left(self) -> int:
        return max(0, self.allowed - self.chosen)

    @property
    def excess(self) -> int:
        return max(0, self.chosen - self.allowed)


def swaps_needed(before: Collection[str], after: Collection[str], allowed: int) -> int:
    """How many choices were dropped, not counting those that only shed an excess."""
    shed = min(Quota(len(before), allowed).excess, max(0, len(before) - len(after)))
    return len(set(before) - set(after)) - shed
