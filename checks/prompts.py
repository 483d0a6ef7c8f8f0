"""The cards that wait for a player. Each holds only what that player may see."""

from collections.abc import Iterator, Mapping
from typing import Any

from campaigns.models import Viewer
from campaigns.panels import Board, Context
from checks.models import CalledRoll
from checks.prompt import Prompt, oldest_first
from checks.systems import system_of
from checks.waiting import open_calls
from checks.whispers.panels import unseen_whispers
from web.refusals import Refused


def prompts_for(board: Board, viewer: Viewer) -> list[Prompt]:
    sorts = (*system_of(board.campaign).prompts, _called_rolls, unseen_whispers)
    return oldest_first(*(cards(board, viewer) for cards in sorts))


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
            attempt.require_allowed(call.setup_for(roll.character, by_gm=True))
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
