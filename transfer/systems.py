"""What a file of one game system may hold that no sheet form says. The defaults allow nothing."""

from dataclasses import dataclass

from campaigns.models import Campaign
from rules.limits import Limits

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
