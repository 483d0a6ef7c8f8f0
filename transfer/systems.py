"""What a file of one game system may hold that no sheet form says. The defaults allow nothing."""

from dataclasses import dataclass

from campaigns.models import Campaign
from campaigns.systems import SYSTEMS
from rules.limits import Limits
from web.faults import require, require_among

NONE = Limits(0, 0)


@dataclass(frozen=True)
class FileLimits:
    ranks: Limits = NONE
    skill_modifiers: Limits = NONE
    aims: tuple[str, ...] = ("U",)
    senses: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()


def limits_of(campaign: Campaign) -> FileLimits:
    return campaign.game.part(FileLimits, FileLimits())


def require_same_system(system: str, campaign: Campaign, noun: str) -> None:
    require_among(SYSTEMS, system, "system")
    problem = f"This {noun} plays {SYSTEMS[system]}, and this campaign {campaign.game}."
    require(system == campaign.system, "", problem)
