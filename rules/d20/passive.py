"""When a passive score settles a check without a die."""

from .abilities import SCORES
from .check import Check
from .disciplines import Sense


def passive_score(score: int, *, chosen: bool, stressed: bool = False) -> int | None:
    """The ability score itself, in a chosen discipline and a calm scene."""
    SCORES.require("score", score)
    return score if chosen and not stressed else None


def needs_no_roll(
    check: Check,
    *,
    chosen: bool,
    stressed: bool = False,
    sense: Sense | None = None,
    opposed: bool = False,
) -> bool:
    """Pass `sense` when Perception meets a creature's Stealth, or Stealth its Perception.

    Pass `opposed` for a targeted check that has a set DC in place of the target's score.
    """
    passive = passive_score(check.score, chosen=chosen, stressed=stressed)
    if passive is None:
        return False
    is_unopposed = check.target_score is None and not opposed
    if is_unopposed or sense is Sense.STEALTH:
        return check.dc < passive
    return sense is Sense.PERCEPTION and check.dc <= passive
