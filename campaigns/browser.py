"""What a browser holds, in its signed session cookie: seats, a knock, the right to host.

Beside each seat, and beside the right to host, the cookie notes the last sign-out before it was
given. A later sign-out ends it, unless this is the browser that asked for that sign-out.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Self

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.db.models import Exists, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from campaigns.keys import digest, new_token
from campaigns.models import Campaign, HostSignOut, Knock, Seat
from web.prepared import prepared

# A cookie holds 4 KB. Past this many seats, the one that was taken longest ago is let go.
MOST_SEATS = 150
TAB_COOKIE = "tab_seat"  # set by static/js/seat.js; it only chooses among the seats that are held


class Browser:
    def __init__(self, session: SessionBase, cookies: Mapping[str, str]) -> None:
        self.session, self._cookies = session, cookies

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        return cls(request.session, request.COOKIES)

    @classmethod
    def from_cookies(cls, cookies: Mapping[str, str]) -> Self:
        """For reading, where no session middleware has run."""
        return cls(SessionStore(cookies.get(settings.SESSION_COOKIE_NAME)), cookies)

    @cached_property
    def mark(self) -> str:
        """Knows this browser again when a reply, and the session cookie in it, was lost.

        The CSRF cookie serves: it is secret, and a browser has it before it can send any form.
        """
        return digest(self._cookies.get(settings.CSRF_COOKIE_NAME) or new_token())

    @property
    def was_made_host(self) -> bool:
        """By its cookie alone. It may have been signed out since."""
        return bool(self.session.get("host"))

    @property
    def was_given_a_seat(self) -> bool:
        """By its cookie alone, and in any campaign."""
        return bool(self._held)

    @property
    def is_host(self) -> bool:
        return self.was_made_host and not self._is_signed_out_host

    @property
    def may_make_campaigns(self) -> bool:
        return self.is_host or settings.OPEN_TO_ALL

    def become_host(self) -> None:
        self._start_afresh_if_signed_out()
        last = HostSignOut.objects.order_by("pk").last()
        self.session.update({"host": True, "host since": last.pk if last else 0})

    def seats(self) -> list[Seat]:
        """Those still at their table, the one taken last first."""
        keys = [] if self._is_signed_out_host else list(self._held)
        seats = Seat.objects.at_table().filter(key__in=keys).select_related("campaign").order_by()
        return sorted(filter(self._still_holds, seats), key=lambda seat: keys.index(seat.key))

    def seat_in(self, campaign_key: str, drawn_for: str = "") -> Seat | None:
        """For a page that says which seat it was drawn for, that seat or none.

        For a new page, the seat of the tab in use, or else the one that was taken last.
        """
        keys = [key for key in self._held if drawn_for in ("", key)]
        keys.sort(key=lambda key: key != self._cookies.get(TAB_COOKIE))
        # The campaign comes first, so that the seat is never older than the revision beside it.
        for campaign in _campaign(campaign_key) if keys else ():
            found = _seats(
                campaign.pk, self._host_since, self.mark, *keys, of_host=self.was_made_host
            )
            if seats := list(filter(self._still_holds, found)):
                seat = min(seats, key=lambda seat: keys.index(seat.key))
                seat.campaign = campaign
                return seat
        return None

    def own_seats(self, campaign: Campaign) -> list[Seat]:
        """Those that it holds there, and those that it was given in a reply that it never got."""
        given = campaign.seats.at_table().filter(entrances__browser=self.mark)
        return [*(seat for seat in self.seats() if seat.campaign_id == campaign.pk), *given]

    def sit(self, seat: Seat) -> None:
        self._start_afresh_if_signed_out()
        others = [(key, count) for key, count in self._held.items() if key != seat.key]
        held = [(seat.key, seat.sign_outs), *others][:MOST_SEATS]
        self.session["seats"] = [f"{key}:{count}" if count else key for key, count in held]

    @property
    def knock_key(self) -> str:
        return str(self.session.get("knock", ""))

    def wait_on(self, knock: Knock) -> None:
        self.session.update({"knock": knock.key, "knocked for": knock.seat.key})

    def seat_knocked_for(self) -> Seat | None:
        """Once this browser has it."""
        key = self.session.get("knocked for")
        return next((seat for seat in self.seats() if seat.key == key), None)

    def renew(self) -> None:
        """Seats last a year from their last use, so the cookie is signed afresh once a day."""
        today = timezone.now().date().isoformat()
        if self.session.get("used") != today:
            self.session["used"] = today

    @property
    def _held(self) -> dict[str, int]:
        """Each seat's key, with the count of its sign-outs when this browser took it."""
        parts = (seat.partition(":") for seat in self.session.get("seats", []))
        return {key: int(count or 0) for key, _, count in parts}

    def _still_holds(self, seat: Seat) -> bool:
        return self._held[seat.key] >= seat.sign_outs or seat.spared == self.mark

    @property
    def _host_since(self) -> int:
        return int(self.session.get("host since", 0))

    @property
    def _is_signed_out_host(self) -> bool:
        """Such a browser loses its seats too, since a host can take any GM's."""
        return self.was_made_host and _host_sign_outs(self._host_since, self.mark).exists()

    def _start_afresh_if_signed_out(self) -> None:
        if self._is_signed_out_host:
            self.session.clear()


def _host_sign_outs(since: int, mark: str) -> QuerySet[HostSignOut]:
    return HostSignOut.objects.filter(pk__gt=since).exclude(spared=mark)


@prepared
def _campaign(key: str) -> QuerySet[Campaign]:
    return Campaign.objects.filter(key=key)


@prepared
def _seats(campaign_id: int, since: int, mark: str, *keys: str, of_host: bool) -> QuerySet[Seat]:
    """One query for a host too, as every roll makes it."""
    seats = Seat.objects.at_table().filter(campaign_id=campaign_id, key__in=keys).order_by()
    return seats.filter(~Exists(_host_sign_outs(since, mark))) if of_host else seats
