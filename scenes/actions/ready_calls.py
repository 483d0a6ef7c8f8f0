"""Calls whose terms are set beforehand, so that making one is a tap."""

from collections.abc import Collection

import msgspec

from campaigns.changes import gm_action
from campaigns.models import Campaign, Seat
from characters.models import Character
from characters.systems import AVERAGE_SCORE, rules_of
from checks.attempts import Attempt, Setup
from checks.calls.actions import call_once
from scenes.limits import READY_CALLS
from scenes.lookup import find_ready_call, find_scene
from scenes.models import ReadyCall
from web.refusals import Refused
from web.text import NAME_LENGTH


@gm_action
def add_ready_call(
    seat: Seat, key: str, name: str, rollers: Collection[str], attempt: Attempt
) -> None:
    scene = find_scene(seat.campaign, key)
    if scene.ready_calls.count() >= READY_CALLS:
        raise Refused(f"A scene holds at most {READY_CALLS} ready calls. Remove one first.")
    _write(seat, ReadyCall(scene=scene), name, rollers, attempt)


@gm_action
def change_ready_call(
    seat: Seat, key: str, name: str, rollers: Collection[str], attempt: Attempt
) -> None:
    _write(seat, find_ready_call(seat.campaign, key), name, rollers, attempt)


@gm_action
def remove_ready_call(seat: Seat, key: str) -> None:
    find_ready_call(seat.campaign, key).delete()


@gm_action
def make_ready_call(seat: Seat, key: str) -> None:
    """With nobody named, it is for all who have a player, and waits for those who are away."""
    call = find_ready_call(seat.campaign, key)
    if call.target and call.target.removed:
        raise Refused(f"{call} is against {call.target}, who was removed. Edit it under Scenes.")
    party = list(seat.campaign.characters.party())
    if named := set(call.rollers.all()):
        party = [character for character in party if character in named]
    else:
        party = [character for character in party if character.seat_id] or party
    if not party:
        raise Refused("Nobody in the party is there to roll it.")
    call_once(seat, party, call.attempt)


def _write(
    seat: Seat, call: ReadyCall, name: str, rollers: Collection[str], attempt: Attempt
) -> None:
    """Terms that could not be called are refused now, rather than in mid-scene."""
    setup = Setup.find(seat, _anyone(seat.campaign), attempt)
    attempt = attempt.keep_scores(setup)
    attempt.require_target_score(setup)
    answered = attempt.answered(setup.character)
    answered.require_allowed(setup)
    call.name = name or answered.preview(setup, for_gm=True).title[:NAME_LENGTH].rstrip()
    call.skill, call.target = setup.skill, setup.target
    call.attempt_data = msgspec.to_builtins(attempt)
    call.save()
    call.rollers.set(seat.campaign.characters.party().filter(key__in=rollers))


def _anyone(campaign: Campaign) -> Character:
    """A stand-in, since a GM may prepare before there is a party."""
    abilities = rules_of(campaign).sheet_form.abilities
    return Character(campaign=campaign, scores=dict.fromkeys(abilities, AVERAGE_SCORE))
