"""A check that waits: consent → pending → offered → rolled. The player's tap always comes last."""

import dataclasses
from typing import Any

from django.db.models import Q
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from campaigns import feed, limits
from campaigns.changes import action, gm_action
from campaigns.models import Audience, Seat, Viewer
from campaigns.refusals import NotAllowed, Refused
from characters import ledger
from characters.models import Character
from checks.actions import contests
from checks.actions.settling import settle
from checks.attempts import Attempt, Setup
from checks.models import Request
from checks.systems.d20 import allowed
from checks.systems.d20.attempt import D20Attempt, D20Ruling, TypedScores

Stage = Request.Stage


def ask(setup: Setup, attempt: Attempt) -> Request:
    """From a player, a request. From the GM, with a fee named, an offer that nobody asked for."""
    assert isinstance(attempt, D20Attempt)
    character, campaign = setup.character, setup.character.campaign
    is_social = attempt.is_social(setup)
    waiting = campaign.requests.filter(character=character, is_open=True)
    if is_social and waiting.filter(is_social=True).exists():
        raise Refused(
            f"{character} already has a social check waiting. Settle or withdraw it first."
        )
    if any(request.attempt == attempt for request in waiting):
        raise Refused("That very check is already waiting.")
    if waiting.count() >= limits.OPEN_REQUESTS_A_CHARACTER:
        raise Refused(f"{character} has too many checks waiting. Withdraw one first.")
    if setup.by_gm:
        _require_offerable(setup, attempt)
        attempt = attempt.ruled(target_score=None) if setup.target else attempt  # on the sheet now
    else:
        ledger.require_free(character, attempt.terms(setup).sd, "sd_cost")
    request = Request(
        campaign=campaign,
        character=character,
        skill=setup.skill,
        target=setup.target,
        is_social=is_social,
    )
    request.attempt = attempt
    request.stage = _first_stage(request)
    request.save()
    campaign.mark_changed()
    return request


@action
def answer_consent(seat: Seat, key: str, *, agrees: bool) -> None:
    request = _find(seat, key)
    if not may_consent(seat.viewer, request):
        raise NotAllowed("Only the target’s player can answer that.")
    request.require_open()
    if request.stage != Stage.CONSENT:
        raise Refused("You have already agreed.")
    if agrees:
        request.attempt = replace(request.attempt, consented=True)
        request.stage = _stage_after_consent(request)
        request.save()
    else:
        close(request, f"{request.target} did not agree", refused=True)


def may_consent(viewer: Viewer, request: Request) -> bool:
    """The GM answers only for a party member whom nobody plays."""
    target = request.target
    if target is None or target.is_npc:
        return False
    return target.seat_id == viewer.seat_id or (viewer.is_gm and target.seat_id is None)


def ask_new_player(character: Character, **_: Any) -> None:
    """The GM's consent for a character whom nobody played does not bind whoever claims it."""
    for request in character.campaign.requests.filter(target=character, is_open=True):
        if request.attempt.consented or request.stage == Stage.CONSENT:
            request.attempt = replace(request.attempt, consented=False)
            request.stage = _first_stage(request)
            request.save()


@gm_action
def offer(
    seat: Seat,
    key: str,
    revision: int,
    ruling: D20Ruling,
    *,
    contest: bool = False,
    asked: TypedScores | None = None,
) -> None:
    request = _for_gm(seat, key, revision)
    setup = dataclasses.replace(request.setup, by_gm=True)
    attempt = replace(request.attempt, ruling=ruling, contest=contest).keep_scores(setup, asked)
    if ruling.fee and not attempt.may_cost_a_fee(setup):
        raise Refused("Only a social check that matters can cost a fee.")
    if contest:
        allowed.require_contestable(attempt)
    elif _lacks_consent(request):
        raise Refused(f"{request.target}’s player has not agreed to a check.", "contest")
    allowed.review_aim(attempt, setup)
    if asked and attempt.resisted_with(setup) in asked:
        attempt.require_target_score(setup, "asked_score")
    _require_offerable(setup, attempt)
    request.attempt, request.stage, request.revision = attempt, Stage.OFFERED, revision + 1
    request.save()
    release_those_answered(request.target)


@gm_action
def waive(seat: Seat, key: str, revision: int, ruling: D20Ruling, asked: TypedScores) -> None:
    """“No roll needed”. The player made no tap on a price, so nothing is paid."""
    request = _for_gm(seat, key, revision)
    if _lacks_consent(request):
        raise Refused(f"{request.target}’s player has not agreed to anything yet.")
    free = replace(request.attempt, ruling=ruling, contest=False, sd_cost=0, boost=0, note="")
    settle(request.setup, free.keep_scores(request.setup, asked).ruled(trivial=True))
    request.close("the GM said that no roll is needed")
    release_those_answered(request.target)


@gm_action
def decline(seat: Seat, key: str) -> None:
    request = _find(seat, key)
    request.require_open()
    close(request, "the GM declined")


@action
def withdraw(seat: Seat, key: str) -> None:
    request = _own(seat, key)
    close(request, f"{request.character} withdrew")


@action
def accept(seat: Seat, key: str, revision: int, price: int) -> None:
    """Pays and rolls, but only on the terms and at the price that the player was looking at."""
    request = _own(seat, key)
    if request.stage != Stage.OFFERED:
        raise Refused("The GM has not answered yet.")
    if (revision, price) != (request.revision, request.price):
        raise Refused(f"The terms have changed: it now takes {request.price} SD. Nothing was paid.")
    if request.attempt.contest:
        contests.challenge(request.setup, request.attempt)
        request.close(f"{request.character} accepted, and it is now a contest")
    else:
        settle(request.setup, request.attempt)
        request.close(f"{request.character} accepted, and it has been rolled")


def close(request: Request, why: str, *, refused: bool = False) -> None:
    """Ends it unrolled. That stays between the GM, the player, and whoever was asked to consent."""
    sentence = f"{request.character}’s {request} was not rolled: {why}."
    feed.tell(request.campaign, request.character.seat_id, sentence)
    target = request.target
    was_asked = request.stage == Stage.CONSENT or request.attempt.consented
    if was_asked and not refused and target and target.seat_id:
        told = f"{target}’s consent to {request.character}’s roll is no longer needed: {why}."
        feed.tell(request.campaign, target.seat_id, told)
    request.close(why)


def release_those_answered(target: Character | None) -> None:
    """A score that the GM has just typed may be all that other requests were waiting for."""
    if target is None:
        return
    pending = target.campaign.requests.filter(target=target, is_open=True, stage=Stage.PENDING)
    for request in pending:
        request.stage = _stage_after_consent(request)
        request.save(update_fields=["stage"])


def _first_stage(request: Request) -> Stage:
    needs_consent = _lacks_consent(request) and not request.attempt.contest
    return Stage.CONSENT if needs_consent else _stage_after_consent(request)


def _lacks_consent(request: Request) -> bool:
    """A contest gets this far without it, since the other player consents by taking part."""
    return request.attempt.sways_a_player(request.setup) and not request.attempt.consented


def _stage_after_consent(request: Request) -> Stage:
    attempt, setup = request.attempt, request.setup
    if attempt.ruling.fee is not None:
        return Stage.OFFERED
    needs_gm = attempt.may_cost_a_fee(setup) or attempt.lacks_score(setup) or attempt.stranger
    return Stage.PENDING if needs_gm else Stage.OFFERED


def _require_offerable(setup: Setup, attempt: D20Attempt) -> None:
    if setup.character.seat_id is None:
        raise Refused(f"Nobody plays {setup.character}, so nobody could accept.")
    if setup.target and not setup.target.on_stage:
        raise Refused(f"Put {setup.target} on stage first.", "target")
    if attempt.audience == Audience.SECRET:
        raise Refused("The player sees an offer, so it cannot be secret.", "audience")
    attempt.require_target_score(setup)


def _find(seat: Seat, key: str) -> Request:
    requests = seat.campaign.requests.select_related("character", "skill", "target")
    if not seat.is_gm:
        requests = requests.filter(Q(character__seat=seat) | Q(target__seat=seat))
    return get_object_or_404(requests, key=key)


def _own(seat: Seat, key: str) -> Request:
    request = _find(seat, key)
    if request.character.seat_id != seat.pk:
        raise NotAllowed(f"Only {request.character}’s player can do that.")
    request.require_open()
    return request


def _for_gm(seat: Seat, key: str, revision: int) -> Request:
    request = _find(seat, key)
    request.require_open()
    if request.stage == Stage.CONSENT:
        raise Refused(f"{request.target}’s player has not agreed yet.")
    if revision != request.revision:
        fee = request.attempt.ruling.fee or 0
        raise Refused(f"This has just been offered at {fee} SD. Look again before changing it.")
    return request
