from characters.models.character import Character
from characters.models.movement import Movement
from characters.models.skill import Skill

__all__ = ["Character", "Movement", "Skill"]
