"""A call as each player is prompted for it, and as the GM's tally."""

from collections.abc import Iterator, Mapping
from typing import Any

from campaigns.models import Viewer
from campaigns.panels import Board, Context
from checks.forms import ScoreForm
from checks.models import Call, CalledRoll
from checks.models.call import open_calls
from checks.prompt import Prompt
from checks.systems import system_of
from web.fields import Form
from web.refusals import Refused


def called_rolls(board: Board, viewer: Viewer) -> Iterator[Prompt]:
    for call in board.read(open_calls):
        for roll in call.rolls.all():
            if roll.is_waiting and roll.character.seat_id == viewer.seat_id:
                context = called_roll_context(roll, {})
                yield Prompt("checks/prompts/called_roll.html", context, True, call.since)


def called_roll_context(roll: CalledRoll, typed: Mapping[str, Any]) -> Context:
    """The form is drawn with its defaults, since the page keeps what was typed."""
    system, usual = system_of(roll.call.campaign), roll.attempt()
    attempt, answer_form = usual, system.answer_form if isinstance(usual, system.attempt) else Form
    hint = ""
    if typed:
        try:
            attempt = roll.attempt(**answer_form(typed).valid())
            attempt.require_allowed(roll.setup(by_gm=True))
        except Refused as refused:
            attempt, hint = usual, " ".join(refused.messages.values())
    return {
        "key": roll.key,
        "note": attempt.note,
        "audience": attempt.audience,
        "chooses_ability": roll.call.attempt.leaves_ability_open,
        "preview": attempt.preview(roll.setup(), for_gm=False),
        "price": attempt.cost,
        "hint": hint,
        "form": answer_form(initial={"ability": usual.ability}, auto_id=f"call-{roll.key}-%s"),
    }


def tallies(board: Board) -> list[Prompt]:
    return [_tally(call) for call in board.read(open_calls)]


def _tally(call: Call) -> Prompt:
    rolls = list(call.rolls.all())
    waiting = sum(roll.is_waiting for roll in rolls)
    blank_score = call.blank_score if waiting else ""
    context = {
        "call": call,
        "attempt": call.attempt,
        "rolls": rolls,
        "successes": sum(roll.has_succeeded for roll in rolls),
        "waiting": waiting,
        "preview": rolls[0].preview(for_gm=True),
        "blank_score": blank_score,
        "form": ScoreForm(call.campaign, auto_id=f"tally-{call.key}-%s") if blank_score else None,
    }
    return Prompt("checks/queue/tally.html", context, bool(blank_score), call.since)
