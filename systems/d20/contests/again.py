"""The same two sides, starting from what they rolled last time."""

import msgspec

from campaigns.changes import gm_action
from campaigns.models import Campaign, Seat
from characters.lookup import chosen_character
from characters.models import Skill
from checks.actions.overruling import find_roll
from checks.attempts import Setup
from systems.d20.approvals.actions import ask
from systems.d20.attempt import D20Attempt
from systems.d20.contests.actions import challenge
from systems.d20.contests.record import ContestRecord
from systems.d20.declaration import D20Ruling
from systems.d20.terms import JUST_TALK, SideTerms
from web.refusals import Refused


@gm_action
def repeat_contest(seat: Seat, key: str) -> None:
    """A fee is offered anew. Boosts, advantage and modifiers are each side's to choose again."""
    _, record = find_roll(seat, key)
    if not isinstance(record, ContestRecord):
        raise Refused("That roll is not a contest.")
    first, second = record.terms[0]
    challenger, opponent = (chosen_character(seat, side.who.key, "") for side in (first, second))
    waiting = seat.campaign.contests.filter(is_open=True, sides__character=challenger)
    if waiting.filter(sides__character=opponent).exists():
        raise Refused(f"A contest between {challenger} and {opponent} is already waiting.")
    skill = _skill_of(seat.campaign, first)
    attempt = D20Attempt(
        ability="" if skill else first.ability,
        skill=skill.key if skill else "",
        target=opponent.key,
        target_ability=second.ability,
        contest=True,
        just_talk=JUST_TALK in first.tags,
        note=record.note,
        ruling=D20Ruling(fee=first.side.fee or None),
    )
    setup = Setup.of(seat, challenger, skill, opponent)
    attempt.require_allowed(setup)
    if attempt.needs_approval(setup):
        ask(setup, attempt)
        return
    contest = challenge(setup, attempt)
    if answer := _skill_of(seat.campaign, second):
        opening = msgspec.to_builtins(D20Attempt(skill=answer.key))
        contest.sides.filter(character=opponent).update(skill=answer, opening_data=opening)


def _skill_of(campaign: Campaign, side: SideTerms) -> Skill | None:
    """A card keeps only its name. If that is gone, the side starts from the bare ability."""
    return campaign.skills.filter(name=side.title).first()
