from characters.models.change import CounterChange
from characters.models.character import Character
from characters.models.movement import Movement
from characters.models.skill import Skill
from characters.models.usual import StartingCounter, UsedCondition, UsualRest

__all__ = [
    "Character",
    "CounterChange",
    "Movement",
    "Skill",
    "StartingCounter",
    "UsedCondition",
    "UsualRest",
]
