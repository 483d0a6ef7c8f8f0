"""The cards on the GM's dashboard."""

from campaigns.models import Viewer
from campaigns.panels import Board
from checks.forms import ScoreForm
from checks.models import Call
from checks.prompt import Prompt, oldest_first
from checks.systems import system_of
from checks.waiting import open_calls


def queue_for(board: Board, viewer: Viewer) -> list[Prompt]:
    sorts = (cards(board, viewer) for cards in system_of(board.campaign).queue)
    return oldest_first(*sorts, board.derive(_tallies))


def _tallies(board: Board) -> list[Prompt]:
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
        "preview": rolls[0].attempt().preview(call.setup_for(rolls[0].character), for_gm=True),
        "blank_score": blank_score,
        "form": ScoreForm(call.campaign, auto_id=f"tally-{call.key}-%s") if blank_score else None,
    }
    return Prompt("checks/queue/tally.html", context, bool(blank_score), call.since)
