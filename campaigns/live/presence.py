"""Who is online. It lives in the database, so that every server process agrees."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import OperationalError, transaction
from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone

from campaigns.changes import locked
from campaigns.models import Campaign, Presence, Seat
from web.prepared import prepared

LIFETIME = timedelta(seconds=20)
POLLER = "poll"


def online_seat_ids(campaign: Campaign) -> set[int]:
    return set(looking_by_seat(campaign))


def looking_by_seat(campaign: Campaign) -> dict[int, bool]:
    """For each seat that is online: whether any of its pages is in sight."""
    sockets = _sockets(campaign.pk, timezone.now())
    looking = {socket.seat_id for socket in sockets if not socket.is_hidden}
    return {socket.seat_id: socket.seat_id in looking for socket in sockets}


@prepared
def _sockets(campaign_id: int, now: datetime) -> QuerySet[Presence]:
    present = Presence.objects.filter(seat__campaign_id=campaign_id, expires_at__gt=now)
    return present.only("seat", "is_hidden")


def sockets_elsewhere(process: str, seat_id: int) -> int:
    present = Presence.objects.filter(seat_id=seat_id, expires_at__gt=timezone.now())
    return present.exclude(process=process).exclude(process__startswith=POLLER).count()


def report_polling(seat: Seat, *, is_hidden: bool) -> None:
    """A seat that polls reports for itself, as a process would, but writes only now and then.

    Its hidden pages count as another process, or two tabs would undo each other at every poll.
    """
    process = f"{POLLER}{'~' if is_hidden else '-'}{seat.pk}"
    recent = Presence.objects.filter(process=process, expires_at__gt=timezone.now() + LIFETIME / 2)
    if not recent.exists():
        with suppress(OperationalError):  # a full disk does not stop anyone from reading
            report(process, Counter([seat.pk]), [seat.pk] if is_hidden else [])


def report(process: str, sockets: Counter[int], hidden: Collection[int] = ()) -> None:
    """Records this process's sockets, a row each, by seat; and clears away the expired."""
    now = timezone.now()
    with transaction.atomic():
        rows = Presence.objects.filter(Q(process=process) | Q(expires_at__lte=now))
        kept, dropped, expired = Counter[int](), {}, set()
        for row in rows.values_list("pk", "seat_id", "expires_at", "is_hidden"):
            pk, seat, expires_at, was_hidden = row
            if expires_at <= now:
                expired.add(seat)
            elif was_hidden == (seat in hidden) and kept[seat] < sockets[seat]:
                kept[seat] += 1
                continue
            dropped[pk] = seat
        opened = sockets - kept
        seats = Seat.objects.filter(pk__in={*opened, *dropped.values()})
        campaign_ids = dict(seats.values_list("pk", "campaign_id"))
        Presence.objects.filter(pk__in=dropped).delete()
        Presence.objects.filter(process=process).update(expires_at=now + LIFETIME)
        Presence.objects.bulk_create(
            Presence(
                seat_id=seat, process=process, expires_at=now + LIFETIME, is_hidden=seat in hidden
            )
            for seat in opened.elements()
            if seat in campaign_ids
        )
    unchanged = kept.keys() - expired
    for campaign_id in {campaign_ids[seat] for seat in campaign_ids.keys() - unchanged}:
        with suppress(Http404), locked(campaign_id) as campaign:  # it may just have been deleted
            campaign.mark_changed()
