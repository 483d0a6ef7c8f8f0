"""What a roller brings to a d20, in a check and in a contest alike."""

from dataclasses import dataclass
from functools import cached_property

from .. import conditions
from ..conditions import Edge, Sways
from ..dice import Dice, Faces, Part, nonzero
from ..limits import Limits
from . import abilities, levels
from .house_rules import AS_WRITTEN, HouseRules

SD = Limits(0, 99)
FEES = Limits(0, 2)
MODIFIERS = Limits(-50, 50)
STARTING_SD = 6


def room_under_cap(level: int, fee: int = 0, house: HouseRules = AS_WRITTEN) -> int:
    """The SD that an action can take, beside its fee, without strain."""
    FEES.require("fee", fee)
    return levels.cap(level) - (0 if house.fee_outside_cap else fee)


@dataclass(frozen=True, kw_only=True)
class Effort:
    score: int
    level: int = 1
    proficient: bool = False
    advantage: bool = False
    disadvantage: bool = False
    boost: int = 0
    fee: int = 0
    modifier: int = 0
    house: HouseRules = AS_WRITTEN
    conditions: Sways = ()

    def __post_init__(self) -> None:
        abilities.SCORES.require("score", self.score)
        levels.LEVELS.require("level", self.level)
        SD.require("boost", self.boost)
        FEES.require("fee", self.fee)
        MODIFIERS.require("modifier", self.modifier)

    @property
    def has_advantage(self) -> bool:
        return self.advantage or conditions.have_edge(self.conditions, Edge.ADVANTAGE)

    @property
    def has_disadvantage(self) -> bool:
        return self.disadvantage or conditions.have_edge(self.conditions, Edge.DISADVANTAGE)

    @property
    def dice(self) -> Dice:
        return Dice(1 if self.has_advantage == self.has_disadvantage else 2, 20)

    def kept(self, faces: Faces) -> int:
        return max(faces) if self.has_advantage else min(faces)

    @property
    def sd_spent(self) -> int:
        return self.boost + self.fee

    @property
    def strain(self) -> int:
        return max(0, self.sd_spent - self.fee - room_under_cap(self.level, self.fee, self.house))

    @property
    def useful_boost(self) -> int:
        """The largest boost that strain does not take back."""
        return room_under_cap(self.level, self.fee, self.house)

    def parts(self, ability: str = "ability", modifier: str = "modifier") -> tuple[Part, ...]:
        """What is added to the die, under the caller's names for the ability and the modifier."""
        return (
            Part(ability, abilities.modifier(self.score, self.house)),
            *nonzero(
                Part("proficient", levels.proficiency_bonus(self.level) if self.proficient else 0),
                Part("boost", self.boost),
                Part(modifier, self.modifier),
            ),
            *conditions.parts(self.conditions),
        )

    @cached_property
    def bonus(self) -> int:
        return sum(part.value for part in self.parts())

    def total(self, faces: Faces) -> int:
        self.dice.require(faces)
        return self.kept(faces) + self.bonus
