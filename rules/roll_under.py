"""The 3d6 system: a sum strictly under the target succeeds."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from . import conditions
from .conditions import Sways
from .dice import Dice, Faces, Outcome, Part, nonzero
from .limits import Limits

ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")

SCORES = Limits(1, 25)
RANKS = Limits(0, 30)
SKILL_MODIFIERS = Limits(-20, 20)
DIFFICULTIES = Limits(-10, 10)

# The rules name these four steps and no others.
DIFFICULTY_NAMES = {-10: "Near Impossible", -1: "Unfavorable", 0: "Average", 10: "Certain Success"}

DICE = Dice(3, 6)
ALWAYS_SUCCEEDS = 3
ALWAYS_FAILS = 18


@dataclass(frozen=True)
class HouseRules:
    equal_succeeds: bool = False


@dataclass(frozen=True)
class Skill:
    name: str
    ability: str
    modifier: int


STARTER_SKILLS = tuple(
    Skill(name, ability, modifier)
    for ability, modifiers in {
        "Strength": {"Blacksmithing": 0, "Carpentry": 0, "Jumping": 0, "Swimming": 0},
        "Dexterity": {
            "Seamanship": 1,
            "Dancing": 0,
            "Rope Use": 0,
            "Tumbling": 0,
            "Forgery": -1,
            "Set Snares": -1,
        },
        "Constitution": {"Endurance": 0, "Running": -6},
        "Intelligence": {
            "Appraising": 0,
            "Heraldry": 0,
            "Survival": 0,
            "Ancient History": -1,
            "Herbalism": -2,
            "Navigation": -2,
            "Spellcraft": -2,
        },
        "Wisdom": {
            "Riding": 3,
            "Direction Sense": 1,
            "Religion": 0,
            "Tracking": 0,
            "Animal Handling": -1,
            "Healing": -2,
        },
        "Charisma": {"Etiquette": 0, "Gaming": 0, "Local History": 0, "Disguise": -1},
    }.items()
    for name, modifier in modifiers.items()
)


def check_score(ability: int) -> int:
    SCORES.require("ability", ability)
    return 9 + ability // 3


@dataclass(frozen=True)
class Check:
    ability: int
    ranks: int = 0
    skill_modifier: int = 0
    difficulty: int = 0
    house: HouseRules = HouseRules()
    conditions: Sways = ()

    def __post_init__(self) -> None:
        SCORES.require("ability", self.ability)
        RANKS.require("ranks", self.ranks)
        SKILL_MODIFIERS.require("skill_modifier", self.skill_modifier)
        DIFFICULTIES.require("difficulty", self.difficulty)
        if any(sway.edge for sway in self.conditions):
            raise ValueError("3d6 has no advantage or disadvantage")

    @property
    def dice(self) -> Dice:
        return DICE

    @property
    def adjustments(self) -> tuple[Part, ...]:
        """What moves the target away from the check score."""
        return nonzero(
            Part("rank" if self.ranks == 1 else "ranks", self.ranks),
            Part("skill", self.skill_modifier),
            *conditions.parts(self.conditions),
            Part(DIFFICULTY_NAMES.get(self.difficulty, "difficulty"), self.difficulty),
        )

    @cached_property
    def target(self) -> int:
        return check_score(self.ability) + sum(part.value for part in self.adjustments)

    def odds(self) -> Fraction:
        return _odds(self)

    def resolve(self, faces: Faces) -> Outcome:
        DICE.require(faces)
        return Outcome(sum(faces), self._succeeds(faces))

    def _succeeds(self, faces: Faces) -> bool:
        total = sum(faces)
        if total in (ALWAYS_SUCCEEDS, ALWAYS_FAILS):
            return total == ALWAYS_SUCCEEDS
        return total <= self.target if self.house.equal_succeeds else total < self.target


@lru_cache(maxsize=4096)
def _odds(check: Check) -> Fraction:
    return DICE.odds(check._succeeds)
