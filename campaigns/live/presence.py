"""Who is online. It lives in the database, so that every server process agrees."""

from collections import Counter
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


def online_seat_ids(campaign: Campaign) -> set[int]:
    return {socket.seat_id for socket in _sockets(campaign.pk, timezone.now())}


@prepared
def _sockets(campaign_id: int, now: datetime) -> QuerySet[Presence]:
    return Presence.objects.filter(seat__campaign_id=campaign_id, expires_at__gt=now).only("seat")


def sockets_elsewhere(process: str, seat_id: int) -> int:
    present = Presence.objects.filter(seat_id=seat_id, expires_at__gt=timezone.now())
    return present.exclude(process__in=[process, _poller(seat_id)]).count()


def report_polling(seat: Seat) -> None:
    """A seat that polls reports for itself, as a process would, but writes only now and then."""
    process = _poller(seat.pk)
    recent = Presence.objects.filter(process=process, expires_at__gt=timezone.now() + LIFETIME / 2)
    if not recent.exists():
        with suppress(OperationalError):  # a full disk does not stop anyone from reading
            report(process, Counter([seat.pk]))


def _poller(seat_id: int) -> str:
    return f"poll-{seat_id}"


def report(process: str, sockets: Counter[int]) -> None:
    """Records this process's sockets, a row each, by seat; and clears away the expired."""
    now = timezone.now()
    with transaction.atomic():
        rows = Presence.objects.filter(Q(process=process) | Q(expires_at__lte=now))
        kept, dropped = Counter[int](), {}
        for pk, seat, expires_at in rows.values_list("pk", "seat_id", "expires_at"):
            if expires_at > now and kept[seat] < sockets[seat]:
                kept[seat] += 1
            else:
                dropped[pk] = seat
        opened = sockets - kept
        seats = Seat.objects.filter(pk__in={*opened, *dropped.values()})
        campaign_ids = dict(seats.values_list("pk", "campaign_id"))
        Presence.objects.filter(pk__in=dropped).delete()
        Presence.objects.filter(process=process).update(expires_at=now + LIFETIME)
        Presence.objects.bulk_create(
            Presence(seat_id=seat, process=process, expires_at=now + LIFETIME)
            for seat in opened.elements()
            if seat in campaign_ids
        )
    for campaign_id in {campaign_ids[seat] for seat in campaign_ids.keys() - kept.keys()}:
        with suppress(Http404), locked(campaign_id) as campaign:  # it may just have been deleted
            campaign.mark_changed()
