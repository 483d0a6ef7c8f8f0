"""The cards on the GM's dashboard."""

from collections.abc import Iterator

from msgspec.structs import asdict

from campaigns.fields import named
from campaigns.models import Viewer
from campaigns.panels import Board
from checks.models import Call, Request
from checks.prompts import Prompt, bid_context, oldest_first
from checks.systems.d20.gm_forms import OfferForm, ScoreForm
from checks.waiting import open_calls, open_contests, open_requests
from rules import d20


def queue_for(board: Board, viewer: Viewer) -> list[Prompt]:
    return oldest_first(board.derive(_requests), _contests(board, viewer), board.derive(_tallies))


def _requests(board: Board) -> list[Prompt]:
    return [_request(request) for request in board.read(open_requests)]


def _request(request: Request) -> Prompt:
    attempt, setup = request.attempt, request.setup
    lacks_score = attempt.lacks_score(setup)
    asks_for_score = lacks_score or attempt.stranger
    context = {
        "request": request,
        "attempt": attempt,
        "preview": attempt.preview(setup, for_gm=True),
        "may_cost_a_fee": attempt.may_cost_a_fee(setup),
        "form": _offer_form(request, attempt.resisted_with(setup) if asks_for_score else ""),
    }
    stage = request.stage
    wants_tap = stage == Request.Stage.PENDING or (stage == Request.Stage.OFFERED and lacks_score)
    return Prompt("checks/queue/request.html", context, wants_tap, request.since)


def _offer_form(request: Request, asked_ability: str) -> OfferForm:
    attempt = request.attempt
    initial = asdict(attempt.ruling) | {
        "contest": attempt.contest,
        "asked_ability": asked_ability,
        "asked_score": attempt.ruling.target_score,
        "target_score": None,
    }
    form = OfferForm(initial=initial, auto_id=f"offer-{request.key}-%s")
    unruled = attempt.ruled(target_ability="").resisted_with(request.setup)
    whose = (
        f"as {request.character} chose" if unruled == attempt.target_ability else "the usual one"
    )
    form.offer("target_ability", [("", f"{unruled}, {whose}"), *named(d20.ABILITIES)])
    return form


def _contests(board: Board, viewer: Viewer) -> Iterator[Prompt]:
    for contest in board.read(open_contests):
        sides = [s for s in contest.sides.all() if s.character.seat_id != viewer.seat_id]
        if sides:
            absent = [side for side in sides if not (side.character.is_npc or side.is_locked)]
            wants_tap = any(side.character.is_npc and not side.is_locked for side in sides)
            context = {
                "contest": contest,
                "absent": [bid_context(board, side, viewer) for side in absent],
                "bids": [bid_context(board, side, viewer) for side in sides if side not in absent],
            }
            yield Prompt("checks/queue/contest.html", context, wants_tap, contest.since)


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
        "form": ScoreForm(auto_id=f"tally-{call.key}-%s") if blank_score else None,
    }
    return Prompt("checks/queue/tally.html", context, bool(blank_score), call.since)
