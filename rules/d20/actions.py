"""Attacks and spells, and which rolls are social."""

from dataclasses import dataclass

from .abilities import SOCIAL_ABILITY


@dataclass(frozen=True)
class Action:
    name: str
    target_ability: str
    compels: bool = False
    heals: bool = False
    """If so, it is uncontested at the roller's own side."""


ACTIONS = {
    "attack": Action("Attack", "Agility"),
    "spell": Action("Spell attack", "Agility"),
    "force": Action("Force or restraint", "Strength"),
    "poison": Action("Poison or disease", "Constitution"),
    "illusion": Action("Illusion", "Wisdom"),
    "memory": Action("Memory alteration", "Knowledge"),
    "charm": Action("Charm or compulsion", "Influence", compels=True),
    "heal": Action("Healing spell", "Constitution", heals=True),
}


def is_social(
    ability: str, *, against_creature: bool, action: Action | None = None, sd_cost: int = 0
) -> bool:
    pays_its_own_cost = action is not None and sd_cost > 0
    return ability == SOCIAL_ABILITY and against_creature and not pays_its_own_cost
