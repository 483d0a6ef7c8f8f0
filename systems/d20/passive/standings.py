"""Who in the party succeeds with no roll. It only reads, so players learn nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from campaigns.models import Seat
from characters.models import Character
from checks.attempts import Setup
from checks.cards import Result, Verdict
from rules import d20
from systems.d20.attempt import D20Attempt


@dataclass(frozen=True)
class PassiveStanding:
    character: Character
    passive_score: int | None
    preview: Result

    @property
    def must_roll(self) -> bool:
        return self.preview.verdict != Verdict.NO_ROLL


@dataclass(frozen=True)
class PassiveCheck:
    standings: list[PassiveStanding]
    target: Character | None = None
    ability: str = ""
    """The target's."""
    number: int | None = None
    """What the answer came from: the target's score, or the DC that the GM typed."""

    @property
    def score_of(self) -> str:
        """Names the score that the GM must type, if the target's sheet leaves it blank."""
        target = self.target
        return (
            f"{target.key}-{self.ability}" if target and self.ability not in target.scores else ""
        )

    @property
    def must_roll(self) -> list[Character]:
        return [standing.character for standing in self.standings if standing.must_roll]


def passive_check(seat: Seat, attempt: D20Attempt, typed: Mapping[str, int]) -> PassiveCheck:
    """`typed` has scores that are on no sheet yet, each under its `score_of`."""
    party = list(seat.campaign.characters.party())
    if not party:
        return PassiveCheck([])
    found = Setup.find(seat, party[0], attempt)
    check = PassiveCheck([], found.target, attempt.resisted_with(found))
    if check.score_of in typed:
        attempt = attempt.ruled(target_score=typed[check.score_of])
    if attempt.lacks_score(found):
        return check
    setups = [Setup(character, found.skill, found.targets, by_gm=True) for character in party]
    return replace(
        check,
        standings=[_standing(setup, attempt) for setup in setups],
        number=attempt.target_score(found) if found.target else attempt.ruling.dc,
    )


def _standing(setup: Setup, attempt: D20Attempt) -> PassiveStanding:
    attempt.require_allowed(setup)
    check, stressed = attempt.terms(setup).check, setup.character.campaign.stressed
    score = d20.passive_score(check.score, chosen=check.proficient, stressed=stressed)
    return PassiveStanding(setup.character, score, attempt.preview(setup, for_gm=True))
