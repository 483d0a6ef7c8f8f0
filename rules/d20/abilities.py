"""Abilities, and the two numbers that follow from a score."""

from ..limits import Limits
from .house_rules import AS_WRITTEN, HouseRules

ABILITIES = ("Strength", "Agility", "Constitution", "Knowledge", "Wisdom", "Influence")
SOCIAL_ABILITY = "Influence"
SCORES = Limits(1, 40)


def modifier(score: int, house: HouseRules = AS_WRITTEN) -> int:
    """One for each full two points from 10, in either direction: 9 is 0."""
    SCORES.require("score", score)
    if score >= 10 or house.round_down:
        return (score - 10) // 2
    return -((10 - score) // 2)


def untargeted_dc(score: int) -> int:
    SCORES.require("score", score)
    return 30 - score
