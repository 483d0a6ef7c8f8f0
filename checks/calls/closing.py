"""A call is closed when the character or skill that it waits on changes or goes."""

from typing import Any

from campaigns import feed
from characters.models import Character, Skill
from checks.calls.actions import close
from checks.models import CalledRoll


def close_for_character(
    character: Character, why: str, keeps_calls: bool = False, **_: Any
) -> None:
    campaign = character.campaign
    if keeps_calls:
        return
    # No reason is given, since a call may be against someone off stage.
    for call in campaign.calls.filter(target=character, is_open=True):
        close(call)
    waiting = CalledRoll.objects.filter(call__is_open=True, entry=None, skipped=False)
    if waiting.filter(character=character).update(skipped=True):
        feed.tell(campaign, character.seat_id, f"{character}’s called roll was skipped: {why}.")


def close_for_skill(skill: Skill, why: str, **_: Any) -> None:
    for call in skill.campaign.calls.filter(skill=skill, is_open=True):
        close(call, why)
