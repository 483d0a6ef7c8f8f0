"""A check that waits: consent → pending → offered → rolled. The player's tap always comes last."""

import dataclasses
from typing import Any

from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.text import capfirst
from msgspec.structs import replace

from campaigns import feed, limits
from campaigns.changes import action, gm_action
from campaigns.models import Audience, Seat, Viewer
from characters import ledger
from characters.models import Character
from checks.actions.settling import settle
from checks.attempts import Setup
from rules.dice import Faces
from systems.d20 import restrictions
from systems.d20.attempt import D20Attempt
from systems.d20.contests.actions import challenge
from systems.d20.declaration import D20Ruling, TypedScores
from systems.d20.models import Approval
from web.refusals import NotAllowed, Refused

Stage = Approval.Stage


def ask(setup: Setup, attempt: D20Attempt) -> Approval:
    """From a player, a request. From the GM, with a fee named, an offer that nobody asked for."""
    if setup.typed:
        raise Refused("This waits for an answer first. Type your dice when it comes.", "faces")
    character, campaign = setup.character, setup.character.campaign
    is_social = attempt.is_social(setup)
    waiting = campaign.approvals.filter(character=character, is_open=True)
    if is_social and waiting.filter(is_social=True).exists():
        raise Refused(
            f"{character} already has a social check waiting. Settle or withdraw it first."
        )
    if any(approval.attempt == attempt for approval in waiting):
        raise Refused("That very check is already waiting.")
    if waiting.count() >= limits.OPEN_REQUESTS_A_CHARACTER:
        raise Refused(f"{character} has too many checks waiting. Withdraw one first.")
    if setup.by_gm:
        _require_offerable(setup, attempt)
        attempt = attempt.ruled(target_score=None) if setup.target else attempt  # on the sheet now
    else:
        ledger.require_free(character, attempt.terms(setup).sd, "sd_cost")
    approval = Approval(
        campaign=campaign,
        character=character,
        skill=setup.skill,
        target=setup.target,
        is_social=is_social,
    )
    approval.attempt = attempt
    approval.stage = _first_stage(approval)
    approval.save()
    campaign.mark_changed()
    return approval


@action
def answer_consent(seat: Seat, key: str, *, agrees: bool) -> None:
    approval = _find(seat, key)
    if not may_consent(seat.viewer, approval):
        raise NotAllowed("Only the target’s player can answer that.")
    approval.require_open()
    if approval.stage != Stage.CONSENT:
        raise Refused("You have already agreed.")
    if agrees:
        approval.attempt = replace(approval.attempt, consented=True)
        approval.stage = _stage_after_consent(approval)
        approval.save()
    else:
        close(approval, f"{approval.target} did not agree", refused=True)


def may_consent(viewer: Viewer, approval: Approval) -> bool:
    """The GM answers only for a party member whom nobody plays."""
    target = approval.target
    if target is None or target.is_npc:
        return False
    return target.seat_id == viewer.seat_id or (viewer.is_gm and target.seat_id is None)


def ask_new_player(character: Character, **_: Any) -> None:
    """The GM's consent for a character whom nobody played does not bind whoever claims it."""
    for approval in character.campaign.approvals.filter(target=character, is_open=True):
        if approval.attempt.consented or approval.stage == Stage.CONSENT:
            approval.attempt = replace(approval.attempt, consented=False)
            approval.stage = _first_stage(approval)
            approval.save()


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
    approval = _for_gm(seat, key, revision)
    setup = dataclasses.replace(approval.setup, by_gm=True)
    attempt = replace(approval.attempt, ruling=ruling, contest=contest).keep_scores(setup, asked)
    if ruling.fee and not attempt.may_cost_a_fee(setup):
        raise Refused("Only a social check that matters can cost a fee.")
    if contest:
        restrictions.require_contestable(attempt)
    elif _lacks_consent(approval):
        raise Refused(f"{capfirst(approval.consenter)} has not agreed to a check.", "contest")
    restrictions.require_allowed_aim(attempt, setup)
    if asked and attempt.resisted_with(setup) in asked:
        attempt.require_target_score(setup, "asked_score")
    _require_offerable(setup, attempt)
    approval.attempt, approval.stage, approval.revision = attempt, Stage.OFFERED, revision + 1
    approval.save()


@gm_action
def waive(seat: Seat, key: str, revision: int, ruling: D20Ruling, asked: TypedScores) -> None:
    """“No roll needed”. The player made no tap on a price, so nothing is paid."""
    approval = _for_gm(seat, key, revision)
    if _lacks_consent(approval):
        raise Refused(f"{capfirst(approval.consenter)} has not agreed to anything yet.")
    free = replace(approval.attempt, ruling=ruling, contest=False, sd_cost=0, boost=0, note="")
    settle(approval.setup, free.keep_scores(approval.setup, asked).ruled(trivial=True))
    approval.close("the GM said that no roll is needed")


@gm_action
def decline(seat: Seat, key: str) -> None:
    approval = _find(seat, key)
    approval.require_open()
    close(approval, "the GM declined")


@action
def withdraw(seat: Seat, key: str) -> None:
    approval = _own(seat, key)
    close(approval, f"{approval.character} withdrew")


@action
def accept(seat: Seat, key: str, revision: int, price: int, typed: Faces = ()) -> None:
    """Pays and rolls, but only on the terms and at the price that the player was looking at."""
    approval = _own(seat, key)
    if approval.stage != Stage.OFFERED:
        raise Refused("The GM has not answered yet.")
    if (revision, price) != (approval.revision, approval.price):
        raise Refused(
            f"The terms have changed: it now takes {approval.price} SD. Nothing was paid."
        )
    if approval.attempt.contest:
        challenge(approval.setup.with_typed(typed), approval.attempt)
        approval.close(f"{approval.character} accepted, and it is now a contest")
    elif approval.attempt.more_targets and approval.attempt.lacking_scores(approval.setup):
        approval.attempt, setup = approval.attempt.blank_first(approval.setup)
        approval.target, approval.stage = setup.target, Stage.PENDING
        approval.save()
    else:
        settle(approval.setup.with_typed(typed), approval.attempt)
        approval.close(f"{approval.character} accepted, and it has been rolled")


def close(approval: Approval, why: str, *, refused: bool = False) -> None:
    """Ends it unrolled. That stays between the GM, the player, and whoever was asked to consent."""
    sentence = f"{approval.character}’s {approval} was not rolled: {why}."
    feed.tell(approval.campaign, approval.character.seat_id, sentence)
    target = approval.target
    was_asked = approval.stage == Stage.CONSENT or approval.attempt.consented
    if was_asked and not refused and target and target.seat_id:
        told = f"{target}’s consent to {approval.character}’s roll is no longer needed: {why}."
        feed.tell(approval.campaign, target.seat_id, told)
    approval.close(why)


def release_those_answered(character: Character, **_: Any) -> None:
    """A score that the GM has just typed may be all that other requests were waiting for."""
    pending = character.campaign.approvals.filter(
        target=character, is_open=True, stage=Stage.PENDING
    )
    for approval in pending:
        approval.stage = _stage_after_consent(approval)
        approval.save(update_fields=["stage"])


def _first_stage(approval: Approval) -> Stage:
    needs_consent = _lacks_consent(approval) and not approval.attempt.contest
    return Stage.CONSENT if needs_consent else _stage_after_consent(approval)


def _lacks_consent(approval: Approval) -> bool:
    """A contest gets this far without it, since the other player consents by taking part."""
    return approval.attempt.sways_a_player(approval.setup) and not approval.attempt.consented


def _stage_after_consent(approval: Approval) -> Stage:
    attempt, setup = approval.attempt, approval.setup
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


def _find(seat: Seat, key: str) -> Approval:
    approvals = seat.campaign.approvals.select_related("character", "skill", "target")
    if not seat.is_gm:
        approvals = approvals.filter(Q(character__seat=seat) | Q(target__seat=seat))
    return get_object_or_404(approvals, key=key)


def _own(seat: Seat, key: str) -> Approval:
    approval = _find(seat, key)
    if approval.character.seat_id != seat.pk:
        raise NotAllowed(f"Only {approval.character}’s player can do that.")
    approval.require_open()
    return approval


def _for_gm(seat: Seat, key: str, revision: int) -> Approval:
    approval = _find(seat, key)
    approval.require_open()
    if approval.stage == Stage.CONSENT:
        raise Refused(f"{capfirst(approval.consenter)} has not agreed yet.")
    if revision != approval.revision:
        fee = approval.attempt.ruling.fee or 0
        raise Refused(f"This has just been offered at {fee} SD. Look again before changing it.")
    return approval
