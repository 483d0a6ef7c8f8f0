"""What was waiting on a character, a skill or some SD is closed when that changes or goes."""

from typing import Any

from django.db.models import Q

from campaigns import feed
from characters.models import Character, Skill
from checks.actions import calls, contests, requests
from checks.models import CalledRoll, Side


def close_for_character(
    character: Character, why: str, keeps_calls: bool = False, **_: Any
) -> None:
    campaign = character.campaign
    for request in campaign.requests.filter(
        Q(character=character) | Q(target=character), is_open=True
    ):
        requests.close(request, why)
    for contest in campaign.contests.filter(sides__character=character, is_open=True):
        contests.call_off(contest, why)
    if keeps_calls:
        return
    # No reason is given, since a call may be against someone off stage.
    for call in campaign.calls.filter(target=character, is_open=True):
        calls.close(call)
    waiting = CalledRoll.objects.filter(call__is_open=True, entry=None, skipped=False)
    if waiting.filter(character=character).update(skipped=True):
        feed.tell(campaign, character.seat_id, f"{character}’s called roll was skipped: {why}.")


def close_for_skill(skill: Skill, why: str, **_: Any) -> None:
    campaign = skill.campaign
    for request in campaign.requests.filter(skill=skill, is_open=True):
        requests.close(request, why)
    uses_it = Q(sides__skill=skill) | Q(sides__opening_data__skill=skill.key)
    for contest in campaign.contests.filter(uses_it, is_open=True).distinct():
        contests.call_off(contest, why)
    for call in campaign.calls.filter(skill=skill, is_open=True):
        calls.close(call, why)


def free_held_sd(character: Character, to: int, **_: Any) -> None:
    """Cancels the newest contests, until what the others hold fits."""
    holding = list(Side.objects.filter(character=character, held__gt=0).select_related("contest"))
    while sum(side.held for side in holding) > to:
        contests.call_off(holding.pop().contest, "the GM cancelled it")
