"""The d20 system with Source Dice (SD)."""

from .abilities import ABILITIES, SCORES, SOCIAL_ABILITY, modifier, untargeted_dc
from .actions import ACTIONS, Action, is_social
from .check import DC_SHIFTS, DCS, Check
from .contests import ContestResult, Side, contest, contest_odds
from .disciplines import STARTER_DISCIPLINES, Aim, Discipline, Sense
from .effort import FEES, MODIFIERS, SD, STARTING_SD, Effort, room_under_cap
from .house_rules import HouseRules
from .levels import (
    LEVELS,
    Quota,
    cap,
    discipline_count,
    proficiency_bonus,
    proficient_ability_count,
    swap_levels,
    swaps_needed,
)
from .passive import needs_no_roll, passive_score

__all__ = [
    "ABILITIES",
    "ACTIONS",
    "DCS",
    "DC_SHIFTS",
    "FEES",
    "LEVELS",
    "MODIFIERS",
    "SCORES",
    "SD",
    "SOCIAL_ABILITY",
    "STARTER_DISCIPLINES",
    "STARTING_SD",
    "Action",
    "Aim",
    "Check",
    "ContestResult",
    "Discipline",
    "Effort",
    "HouseRules",
    "Quota",
    "Sense",
    "Side",
    "cap",
    "contest",
    "contest_odds",
    "discipline_count",
    "is_social",
    "modifier",
    "needs_no_roll",
    "passive_score",
    "proficiency_bonus",
    "proficient_ability_count",
    "room_under_cap",
    "swap_levels",
    "swaps_needed",
    "untargeted_dc",
]
