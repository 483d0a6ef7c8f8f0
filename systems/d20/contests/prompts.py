"""A contest as each side, the onlookers and the GM see it."""

from collections.abc import Iterator

from campaigns.models import Viewer
from campaigns.panels import Board, Context
from characters.lookup import all_skills
from checks.prompt import Prompt
from rules import d20
from rules.conditions import sways_on
from systems.d20.approvals.prompts import spendable
from systems.d20.contests.forms import BidForm
from systems.d20.fields import score_field
from systems.d20.house_rules import house_rules
from systems.d20.models.contest import Side, open_contests
from systems.d20.picks import picks


def prompts(board: Board, viewer: Viewer) -> Iterator[Prompt]:
    """Everyone sees who is ready. A GM runs every side that is not their own from the queue."""
    for contest in board.read(open_contests):
        sides = list(contest.sides.all())
        own = [side for side in sides if side.character.seat_id == viewer.seat_id]
        if own or not viewer.is_gm:
            bids = _bids(board, own, viewer)
            wants_tap = any(not side.is_locked for side in own)
            context = {"contest": contest, "bids": bids}
            yield Prompt("d20/contests/prompt.html", context, wants_tap, contest.since)


def queue(board: Board, viewer: Viewer) -> Iterator[Prompt]:
    for contest in board.read(open_contests):
        sides = [s for s in contest.sides.all() if s.character.seat_id != viewer.seat_id]
        if sides:
            absent = [side for side in sides if side.character.seat_id and not side.is_locked]
            wants_tap = any(not (side.character.seat_id or side.is_locked) for side in sides)
            context = {
                "contest": contest,
                "absent": [_bid(board, side, viewer) for side in absent],
                "bids": _bids(board, [side for side in sides if side not in absent], viewer),
            }
            yield Prompt("d20/contests/queued.html", context, wants_tap, contest.since)


def _bids(board: Board, sides: list[Side], viewer: Viewer) -> list[Context]:
    """Whoever bids for both sides has one main button: that of the first still to lock in."""
    due = next((side for side in sides if not side.is_locked), None)
    return [_bid(board, side, viewer) | {"is_due": side == due} for side in sides]


def _bid(board: Board, side: Side, viewer: Viewer) -> Context:
    character = side.character
    character.campaign = board.campaign
    is_own = character.seat_id == viewer.seat_id
    # Only whoever made a bid may know it, even once it is unlocked.
    may_know = not viewer.viewed_by_id and (is_own or character.is_npc or side.by_gm)
    first, second = side.contest.sides.all()
    opponent = (second if side == first else first).character
    context = {
        "side": side,
        "is_first": side == first,
        "is_own": is_own,
        "conditions": sways_on(character.conditions, opponent.conditions),
    }
    if side.is_locked:
        return context | {"locked": side.sealed if may_know else None}
    bid = side.last_bid if may_know else side.opening
    initial = {name: getattr(bid, name) for name in ("pick", "edge", "modifier", "modifier_label")}
    form = BidForm(initial=initial, auto_id=f"bid-{side.key}-%s")
    choices = [pick for pick in picks(character, board.read(all_skills)) if pick.kind != "action"]
    form.fields["pick"].widget.choices = [(p.value, f"{p.name} {p.figure}") for p in choices]
    form.fields["score"] = score_field(label="Their score in it")
    useful = d20.room_under_cap(character.level, side.fee, house_rules(board.campaign))
    free = spendable(character, viewer) - (side.fee if viewer.viewed_by_id else 0)
    return context | {
        "form": form,
        "has_blanks": len(character.scores) < len(d20.ABILITIES),
        "boosts": range(min(useful, free) + 1) if is_own or character.is_npc else (),
        "boost": min(bid.boost, useful, free),
        "is_capped": useful <= free,
        "cap": d20.cap(character.level),
        "gm_edge": side.opening.ruling.edge,
    }
