"""Approvals and contests are closed when the character, skill or SD that they wait on goes."""

from typing import Any

from django.db.models import Q

from campaigns import feed
from characters.models import Character, Skill
from systems.d20.approvals import actions as approvals
from systems.d20.contests import actions as contests
from systems.d20.models import Side


def close_for_character(character: Character, why: str, **_: Any) -> None:
    campaign = character.campaign
    for approval in campaign.approvals.filter(is_open=True):
        if approval.character_id == character.pk or character.key in approval.attempt.targets:
            approvals.close(approval, why)
    for contest in campaign.contests.filter(sides__character=character, is_open=True):
        contests.call_off(contest, why)


def close_for_skill(skill: Skill, why: str, **_: Any) -> None:
    campaign = skill.campaign
    for approval in campaign.approvals.filter(skill=skill, is_open=True):
        approvals.close(approval, why)
    uses_it = Q(sides__skill=skill) | Q(sides__opening_data__skill=skill.key)
    for contest in campaign.contests.filter(uses_it, is_open=True).distinct():
        contests.call_off(contest, why)


def free_held_sd(character: Character, to: int, seen_to: int, **_: Any) -> None:
    """Cancels the newest contests, until what the others hold fits.

    The table is told the cause only where the pool that it sees accounts for it.
    """
    holding = list(Side.objects.filter(character=character, held__gt=0).select_related("contest"))
    lowered = f"{character}’s SD were lowered"
    while (held := sum(side.held for side in holding)) > to:
        contest = holding.pop().contest
        if held > seen_to and not character.is_guarded:
            contests.call_off(contest, lowered)
        else:
            contests.call_off(contest, contests.CANCELLED)
            truth = f"The contest is off because {lowered}. Other players are not told that."
            feed.tell(character.campaign, character.seat_id, truth)
