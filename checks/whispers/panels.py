"""Whom a viewer can whisper to, and the whispers that wait for them."""

from collections import defaultdict
from collections.abc import Iterator

from campaigns import feed
from campaigns.member_panels import seats_at_table
from campaigns.models import Entry, Viewer
from campaigns.panels import Board, Context, Panel
from checks.prompt import Prompt
from checks.whispers.addressing import recipients_of
from checks.whispers.kind import WHISPER


def _recipients(board: Board, viewer: Viewer) -> Context:
    return {"recipients": recipients_of(viewer, board)}


def unseen_whispers(board: Board, viewer: Viewer) -> Iterator[Prompt]:
    """One card for each person who is waiting to be heard. It shows their oldest whisper."""
    by_player: dict[int | None, list[feed.Seen]] = defaultdict(list)
    for entry in board.derive(_unseen).get(viewer.seat_id, ()):
        seen = feed.see(board.campaign, entry, viewer)
        # A seat may have changed its role since.
        if seen and seen.kind is WHISPER and WHISPER.offer(seen.facts, viewer, board):
            by_player[entry.seat_id].append(seen)
    for whispers in by_player.values():
        first = whispers[0]
        context = {
            "key": first.entry.key,
            "facts": first.facts,
            "seat_key": board.read(feed.seat_keys)[first.entry.seat_id],
            "count": len(whispers),
            "newest": whispers[-1].entry.key,
        }
        since = first.entry.created_at.timestamp()
        yield Prompt("checks/whispers/prompt.html", context, True, since)


def _unseen(board: Board) -> dict[int, list[Entry]]:
    """By the seat that they wait for. With none waiting, it costs no query."""
    seats = [seat for seat in board.read(seats_at_table) if seat.unseen_whispers]
    if not seats:
        return {}
    keys = {key for seat in seats for key in seat.unseen_whispers}
    entries = list(board.campaign.entries.filter(key__in=keys).order_by("pk"))
    return {seat.pk: [e for e in entries if e.key in seat.unseen_whispers] for seat in seats}


RECIPIENTS = Panel("recipients", "checks/whispers/recipients.html", _recipients, is_personal=False)
