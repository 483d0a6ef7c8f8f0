"""The cards that wait for a player. Each holds only what that player may see."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from math import inf
from typing import Any

from campaigns.models import Viewer
from campaigns.panels import Board, Context
from campaigns.refusals import Refused
from characters import levels
from characters.lookup import all_characters, all_skills
from characters.models import Character
from characters.systems.d20 import house_rules
from checks.actions.requests import may_consent
from checks.models import CalledRoll, Request, Side
from checks.systems import system_of
from checks.systems.d20.gm_forms import score_field
from checks.systems.d20.picks import picks
from checks.systems.d20.roll_forms import BidForm
from checks.waiting import open_calls, open_contests, open_requests
from rules import d20


@dataclass(frozen=True)
class Prompt:
    template: str
    context: Context
    wants_tap: bool = True
    since: float = inf
    """When it began to wait. A card that can wait for ever comes after all the others."""


def oldest_first(*kinds: Iterable[Prompt]) -> list[Prompt]:
    """So that a new card never pushes an older one from under a finger."""
    return sorted(chain(*kinds), key=lambda prompt: prompt.since)


def prompts_for(board: Board, viewer: Viewer) -> list[Prompt]:
    return oldest_first(
        *(of(board, viewer) for of in (_levels, _contests, _requests, _called_rolls))
    )


def spendable(character: Character, viewer: Viewer) -> int:
    """What is held would tell a GM who views as this player their sealed boost."""
    return character.sd if viewer.watcher_id else character.sd_free


def _requests(board: Board, viewer: Viewer) -> Iterator[Prompt]:
    for request in board.read(open_requests):
        if request.character.seat_id == viewer.seat_id:
            attempt = request.attempt
            context = {
                "request": request,
                "attempt": attempt,
                "preview": attempt.preview(request.setup, for_gm=False),
                "spendable": spendable(request.character, viewer),
            }
            is_offered = request.stage == Request.Stage.OFFERED
            yield Prompt("checks/prompts/request.html", context, is_offered, request.since)
        elif request.stage == Request.Stage.CONSENT and may_consent(viewer, request):
            attempt = request.attempt
            context = {
                "request": request,
                "attempt": attempt,
                "is_social": attempt.is_social(request.setup),
                "is_from_gm": attempt.ruling.fee is not None,
            }
            yield Prompt("checks/prompts/consent.html", context, True, request.since)


def _contests(board: Board, viewer: Viewer) -> Iterator[Prompt]:
    """Everyone sees who is ready. A GM runs every side that is not their own from the queue."""
    for contest in board.read(open_contests):
        sides = list(contest.sides.all())
        own = [side for side in sides if side.character.seat_id == viewer.seat_id]
        if own or not viewer.is_gm:
            bids = [bid_context(board, side, viewer) for side in own]
            wants_tap = any(not side.is_locked for side in own)
            context = {"contest": contest, "bids": bids}
            yield Prompt("checks/prompts/contest.html", context, wants_tap, contest.since)


def bid_context(board: Board, side: Side, viewer: Viewer) -> Context:
    character = side.character
    character.campaign = board.campaign
    is_own = character.seat_id == viewer.seat_id
    # Only whoever made a bid may know it, even once it is unlocked.
    may_know = not viewer.watcher_id and (is_own or character.is_npc or side.by_gm)
    context = {"side": side, "is_first": side == side.contest.sides.all()[0], "is_own": is_own}
    if side.is_locked:
        return context | {"locked": side.sealed if may_know else None}
    bid = side.last_bid if may_know else side.opening
    initial = {
        "pick": f"skill:{bid.skill}" if bid.skill else f"ability:{bid.ability}",
        **{name: getattr(bid, name) for name in ("edge", "modifier", "modifier_label")},
    }
    form = BidForm(initial=initial, auto_id=f"bid-{side.key}-%s")
    choices = [pick for pick in picks(character, board.read(all_skills)) if pick.kind != "action"]
    form.fields["pick"].widget.choices = [(p.value, f"{p.name} {p.figure}") for p in choices]
    form.fields["score"] = score_field(label="Their score in it")
    useful = d20.room_under_cap(character.level, side.fee, house_rules(board.campaign))
    free = spendable(character, viewer) - (side.fee if viewer.watcher_id else 0)
    return context | {
        "form": form,
        "has_blanks": len(character.scores) < len(d20.ABILITIES),
        "boosts": range(min(useful, free) + 1) if is_own or character.is_npc else (),
        "boost": min(bid.boost, useful, free),
        "is_capped": useful <= free,
        "cap": d20.cap(character.level),
        "gm_edge": side.opening.ruling.edge,
    }


def _called_rolls(board: Board, viewer: Viewer) -> Iterator[Prompt]:
    for call in board.read(open_calls):
        for roll in call.rolls.all():
            if roll.is_waiting and roll.character.seat_id == viewer.seat_id:
                context = called_roll_context(roll, {})
                yield Prompt("checks/prompts/called_roll.html", context, True, call.since)


def called_roll_context(roll: CalledRoll, typed: Mapping[str, Any]) -> Context:
    """The form is drawn with its defaults, since the page keeps what was typed."""
    answer_form, call = system_of(roll.call.campaign).answer_form, roll.call
    attempt = usual = roll.attempt()
    hint = ""
    if typed:
        try:
            attempt = roll.attempt(**answer_form(typed).valid())
            attempt.review(call.setup_for(roll.character, by_gm=True))
        except Refused as refused:
            attempt, hint = usual, " ".join(refused.messages.values())
    return {
        "key": roll.key,
        "note": attempt.note,
        "audience": attempt.audience,
        "chooses_ability": call.attempt.leaves_ability_open,
        "preview": attempt.preview(call.setup_for(roll.character), for_gm=False),
        "hint": hint,
        "form": answer_form(initial={"ability": usual.ability}, auto_id=f"call-{roll.key}-%s"),
    }


def _levels(board: Board, viewer: Viewer) -> Iterator[Prompt]:
    for character in board.derive(_levelled):
        if character.seat_id == viewer.seat_id and (choices := levels.open_choices(character)):
            yield Prompt("checks/prompts/level.html", {"character": character, "choices": choices})


def _levelled(board: Board) -> list[Character]:
    return [character for character in board.read(all_characters) if character.level_is_news]
