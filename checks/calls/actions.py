"""Making a call, answering it, and ending it."""

from collections.abc import Collection
from typing import Any

import msgspec
from django.db.models import Q
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from campaigns import feed, limits
from campaigns.changes import action, gm_action
from campaigns.models import Audience, Campaign, Entry, Seat
from characters.actions.npcs import keep_score
from characters.models import Character
from checks.actions.overruling import supersede
from checks.actions.settling import settle
from checks.attempts import Attempt, Setup, is_on_behalf
from checks.models import Call, CalledRoll
from checks.models.call import open_calls
from rules.dice import Faces
from web.refusals import NotAllowed, Refused

OVER = "that call is over"


@gm_action
def call_roll(seat: Seat, keys: Collection[str], attempt: Attempt) -> Call:
    party = list(seat.campaign.characters.party().filter(key__in=keys))
    if not party:
        raise Refused("Choose at least one.", "characters")
    return call_on_party(seat, party, attempt)


@gm_action
def repeat_call(seat: Seat, key: str) -> None:
    """On the same terms, for those who were called and are still in the party."""
    call = get_object_or_404(seat.campaign.calls, key=key)
    if not call.is_open and _was_made_again(call):
        raise Refused("Too late: that call has already been made again.")
    if call.is_waiting:
        raise Refused("That call is still waiting for rolls.")
    if not call.party:
        raise Refused("Nobody who was called is still in the party.")
    call.close(OVER)
    call_once(seat, call.party, call.attempt)


def _was_made_again(call: Call) -> bool:
    later = call.campaign.calls.filter(pk__gt=call.pk, rolls__character__in=call.party[:1])
    return any(each.attempt == call.attempt and each.party == call.party for each in later)


def call_once(seat: Seat, party: list[Character], attempt: Attempt) -> None:
    """For a button, which may be tapped twice: nobody is prompted for what they already owe."""
    same = [call for call in open_calls(seat.campaign) if call.attempt == attempt]
    if attempt.audience == Audience.SECRET and any(call.party == party for call in same):
        raise Refused("That has just been rolled. To roll it anew, tap Again on its tally.")
    owing = {roll.character for call in same for roll in call.rolls.all() if roll.is_waiting}
    if not (others := [character for character in party if character not in owing]):
        raise Refused("That call is still waiting for rolls.")
    call_on_party(seat, others, attempt)


def call_on_party(seat: Seat, party: list[Character], attempt: Attempt) -> Call:
    if not _make_room(seat.campaign):
        raise Refused(f"{limits.OPEN_CALLS} calls are still waiting. End one first.")
    setup = Setup.find(seat, party[0], attempt)
    attempt = attempt.keep_scores(setup)
    attempt.require_target_score(setup)
    call = seat.campaign.calls.create(
        skill=setup.skill, target=setup.target, attempt_data=msgspec.to_builtins(attempt)
    )
    for character in party:
        _call_on(seat, call.rolls.create(character=character))
    return call


def _call_on(seat: Seat, roll: CalledRoll) -> None:
    """A secret call prompts nobody: the GM rolls it at once."""
    attempt = roll.attempt()
    attempt.require_allowed(roll.setup(by_gm=True))
    attempt.require_own_numbers(roll.setup())
    if attempt.audience == Audience.SECRET:
        _roll(seat, roll, attempt)


@action
def answer_call(
    seat: Seat, /, key: str, typed: Faces = (), price: int = 0, **additions: Any
) -> None:
    """`additions` are what the player may bring to fixed terms, such as their own advantage."""
    roll = waiting_roll(seat, key)
    attempt = roll.attempt(**additions)
    on_behalf = is_on_behalf(seat, roll.character)
    # The terms are the GM's, whoever taps.
    attempt.require_allowed(roll.setup(by_gm=True, on_behalf=on_behalf))
    if attempt.cost != price and not on_behalf:
        raise Refused(f"It now takes {attempt.cost} SD. Nothing was paid: tap again to roll.")
    _roll(seat, roll, attempt, typed)


@gm_action
def waive_called_roll(seat: Seat, key: str) -> None:
    roll = waiting_roll(seat, key)
    attempt = roll.attempt()
    waived = replace(attempt, ruling=replace(attempt.ruling, trivial=True))
    roll.entry = settle(roll.setup(), waived)
    roll.save()


@gm_action
def skip_called_roll(seat: Seat, key: str) -> None:
    roll = waiting_roll(seat, key)
    roll.skipped = True
    roll.save()
    _tell_unrolled(roll, "the GM skipped it")


@gm_action
def call_again(seat: Seat, key: str) -> None:
    roll = _find(seat, key)
    roll.call.require_open()
    if roll.is_waiting:
        raise Refused(f"{roll} has already been called again.")
    if not roll.may_be_called_again:
        raise Refused(f"{roll} was removed." if roll.character.removed else "Void the roll first.")
    if roll.entry:
        supersede(seat, roll.entry.key)
    roll.entry, roll.skipped = None, False
    roll.save()
    _call_on(seat, roll)


@gm_action
def give_blank_score(seat: Seat, key: str, score: int) -> None:
    call = _open_call(seat, key)
    if not (call.target and call.blank_score):
        raise Refused("That score is no longer blank.")
    keep_score(call.target, call.blank_score, score)


@gm_action
def end_call(seat: Seat, key: str) -> None:
    close(_open_call(seat, key))


def close(call: Call, why: str = "the GM ended that call") -> None:
    for roll in call.rolls.select_related("character"):
        if roll.is_waiting:
            _tell_unrolled(roll, why)
    call.close(why)


def _tell_unrolled(roll: CalledRoll, why: str) -> None:
    if roll.character.seat_id:
        sentence = f"{roll}’s {roll.preview(for_gm=False).title} was not rolled: {why}."
        feed.tell(roll.call.campaign, roll.character.seat_id, sentence)


def _roll(seat: Seat, roll: CalledRoll, attempt: Attempt, typed: Faces = ()) -> None:
    setup = roll.setup(by_gm=seat.is_gm, on_behalf=is_on_behalf(seat, roll.character))
    roll.entry = settle(setup.with_typed(typed), attempt)
    roll.save()


def _make_room(campaign: Campaign) -> bool:
    """A finished tally stays up until the next call. One with a voided roll is not finished."""
    calls = campaign.calls.filter(is_open=True)
    is_unsettled = Q(entry=None, skipped=False) | Q(entry__record__voided=True)
    unfinished = CalledRoll.objects.filter(is_unsettled, call__in=calls)
    calls.exclude(pk__in=unfinished.values("call")).update(is_open=False, outcome=OVER)
    return calls.count() < limits.OPEN_CALLS


def bring_back_tally(entry: Entry, **_: Any) -> None:
    """So that a voided roll can be called again, however long ago its call ended."""
    call = entry.campaign.calls.filter(rolls__entry=entry, is_open=False).first()
    if call is None or call.has_lost_a_term:
        return
    if entry.campaign.calls.filter(is_open=True).count() < limits.OPEN_CALLS:
        call.rolls.filter(entry=None).update(skipped=True)  # they were told that it had ended
        call.is_open, call.outcome = True, ""
        call.save()


def waiting_roll(seat: Seat, key: str) -> CalledRoll:
    roll = _find(seat, key)
    if roll.entry_id:
        raise Refused(f"Too late: {roll}’s roll has already been made.")
    if roll.skipped:
        raise Refused(f"Too late: {roll} was skipped.")
    roll.call.require_open()
    return roll


def _find(seat: Seat, key: str) -> CalledRoll:
    rolls = CalledRoll.objects.select_related("character", "call__skill", "call__target")
    roll = get_object_or_404(rolls, key=key, call__campaign=seat.campaign)
    if not roll.character.is_run_by(seat.viewer):
        raise NotAllowed(f"{roll} is not your character.")
    roll.call.campaign = roll.character.campaign = seat.campaign
    return roll


def _open_call(seat: Seat, key: str) -> Call:
    call = get_object_or_404(seat.campaign.calls, key=key)
    call.require_open()
    return call
