"""An approval as its player, whoever must consent, and the GM each see it."""

from collections.abc import Iterator

from msgspec.structs import asdict

from campaigns.models import Viewer
from campaigns.panels import Board
from characters.models import Character
from checks.prompt import Prompt
from rules import d20
from systems.d20.approvals.forms import OfferForm
from systems.d20.models.approval import Approval, open_approvals
from web.fields import named


def spendable(character: Character, viewer: Viewer) -> int:
    """What is held would tell a GM who views as this player their sealed boost."""
    return character.sd if viewer.viewed_by_id else character.sd_free


def prompts(board: Board, viewer: Viewer) -> Iterator[Prompt]:
    for approval in board.read(open_approvals):
        if approval.character.seat_id == viewer.seat_id:
            attempt = approval.attempt
            context = {
                "approval": approval,
                "attempt": attempt,
                "preview": attempt.preview(approval.setup, for_gm=False),
                "effect": attempt.effect and attempt.effect.as_rolled_by(approval.character),
                "spendable": spendable(approval.character, viewer),
            }
            is_offered = approval.stage == Approval.Stage.OFFERED
            yield Prompt("d20/approvals/prompt.html", context, is_offered, approval.since)
        elif _waits_for_consent_of(approval, viewer.seat_id):
            attempt = approval.attempt
            context = {
                "approval": approval,
                "attempt": attempt,
                "is_social": attempt.is_social(approval.setup),
                "is_from_gm": attempt.ruling.fee is not None,
            }
            yield Prompt("d20/approvals/consent.html", context, True, approval.since)


def _waits_for_consent_of(approval: Approval, seat_id: int | None) -> bool:
    """Given no seat: of someone whom nobody plays, for whom the GM answers from the queue."""
    target = approval.target
    return approval.stage == Approval.Stage.CONSENT and bool(target and target.seat_id == seat_id)


def queue(board: Board, viewer: Viewer) -> list[Prompt]:
    return board.derive(_queued)


def _queued(board: Board) -> list[Prompt]:
    return [_queue_prompt(approval) for approval in board.read(open_approvals)]


def _queue_prompt(approval: Approval) -> Prompt:
    attempt, setup = approval.attempt, approval.setup
    lacks_score = attempt.lacks_score(setup)
    asks_for_score = lacks_score or attempt.stranger
    context = {
        "approval": approval,
        "attempt": attempt,
        "preview": attempt.preview(setup, for_gm=True),
        "may_cost_a_fee": attempt.may_cost_a_fee(setup),
        "form": _offer_form(approval, attempt.resisted_with(setup) if asks_for_score else ""),
    }
    stage = approval.stage
    wants_tap = stage == Approval.Stage.PENDING or (stage == Approval.Stage.OFFERED and lacks_score)
    wants_tap = wants_tap or _waits_for_consent_of(approval, None)
    return Prompt("d20/approvals/queued.html", context, wants_tap, approval.since)


def _offer_form(approval: Approval, asked_ability: str) -> OfferForm:
    attempt = approval.attempt
    initial = asdict(attempt.ruling) | {
        "contest": attempt.contest,
        "asked_ability": asked_ability,
        "asked_score": attempt.ruling.target_score,
        "target_score": None,
    }
    form = OfferForm(initial=initial, auto_id=f"offer-{approval.key}-%s")
    unruled = attempt.ruled(target_ability="").resisted_with(approval.setup)
    whose = (
        f"as {approval.character} chose" if unruled == attempt.target_ability else "the usual one"
    )
    form.offer("target_ability", [("", f"{unruled}, {whose}"), *named(d20.ABILITIES)])
    return form
