"""Links that work for one browser."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaigns.changes import acting, require_gm
from campaigns.keys import digest, new_token
from campaigns.lookup import find_member
from campaigns.models import Link, Seat

HOST_LINK_LIFE = timedelta(hours=1)
SEAT_LINK_LIFE = timedelta(days=7)


def make_link(seat: Seat | None) -> str:
    """The path of a new link to a seat or, given none, of a host link."""
    now, token = timezone.now(), new_token()
    Link.objects.filter(expires_at__lte=now).delete()
    life = SEAT_LINK_LIFE if seat else HOST_LINK_LIFE
    Link.objects.create(digest=digest(token), seat=seat, expires_at=now + life)
    return reverse("seat-link" if seat else "host-link", args=[token])


def give_seat_link(seat: Seat, key: str) -> tuple[Seat, str]:
    with acting(seat):
        if key != seat.key:
            require_gm(seat)
        member = find_member(seat.campaign, key)
        return member, make_link(member)


def find_link(token: str, browser_mark: str) -> Link | None:
    working = _open_to(browser_mark).filter(digest=digest(token), expires_at__gt=timezone.now())
    return working.select_related("seat__campaign").first()


def use_link(link: Link, browser_mark: str) -> bool:
    """False if another browser got there first."""
    return bool(_open_to(browser_mark).filter(pk=link.pk).update(used_by=browser_mark))


def cancel_links(member: Seat) -> None:
    """A GM may have made, and kept, a link to any seat."""
    seats = member.campaign.seats.all() if member.is_gm else [member]
    Link.objects.filter(seat__in=seats).delete()


def cancel_ways_into(member: Seat) -> None:
    """Everything by which a browser that has lost the seat could take it again unasked."""
    cancel_links(member)
    member.knock_set.filter(admitted=True).delete()
    member.entrances.all().delete()


def _open_to(browser_mark: str) -> QuerySet[Link]:
    return Link.objects.filter(used_by__in=["", browser_mark])
