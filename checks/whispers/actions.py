"""Sending a whisper, and having seen one."""

from collections.abc import Collection

from campaigns import feed
from campaigns.changes import action
from campaigns.models import Audience, Seat
from campaigns.panels import Board
from checks.whispers.addressing import players, read_whisper, recipients_of
from checks.whispers.kind import WHISPER, Whispered
from checks.whispers.slips import later_whisper

MOST_WAITING = 50


@action
def whisper(seat: Seat, line: str) -> None:
    if refused := later_whisper(line):
        raise refused
    board = Board(seat.campaign)
    others = [each for each in players(board) if seat.pk not in each.seat_ids]
    recipient, hearer, text = read_whisper(line, recipients_of(seat, board), others)
    readers = list(seat.campaign.seats.filter(pk__in=recipient.seat_ids))
    player = readers[0] if seat.is_gm else seat
    to = player.name if seat.is_gm else ""
    content = Whispered(sender=feed.actor(seat), to=to, hearer=hearer, text=text, formatted=True)
    entry = feed.append(
        seat.campaign, WHISPER, content, audience=Audience.PRIVATE, seat_id=player.pk
    )
    for reader in readers:
        reader.unseen_whispers = [*reader.unseen_whispers, entry.key][-MOST_WAITING:]
        reader.save(update_fields=["unseen_whispers"])
    # It answers the one on their card. Any behind that has not been shown yet.
    waiting = seat.campaign.entries.filter(key__in=seat.unseen_whispers, seat=player)
    _forget(seat, set(waiting.order_by("pk").values_list("key", flat=True)[:1]))


@action
def mark_seen(seat: Seat, whispers: Collection[str]) -> None:
    """Only those that were shown, so that one which arrived meanwhile still waits."""
    _forget(seat, whispers)


def _forget(seat: Seat, keys: Collection[str]) -> None:
    seat.unseen_whispers = [key for key in seat.unseen_whispers if key not in keys]
    seat.save(update_fields=["unseen_whispers"])
