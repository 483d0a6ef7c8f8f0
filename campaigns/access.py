"""Who may call a view. Every view wears one of these, and a test walks every URL to hold it so.

A campaign is only ever looked up through a seat, so the lookup is the permission check.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import Http404, HttpRequest, HttpResponseBase
from django_htmx.http import trigger_client_event

from campaigns import throttle
from campaigns.browser import Browser
from campaigns.changes import require_gm
from campaigns.models import Seat
from campaigns.replies import done
from web.refusals import AlreadyDone, NotAllowed, Refused

View = Callable[..., HttpResponseBase]
SeatView = Callable[Concatenate[HttpRequest, Seat, ...], HttpResponseBase]

TOKEN_LENGTH = 64


def anyone(view: View) -> View:
    return _stating("anyone", view)


def host(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not Browser.of(request).is_host:
            raise NotAllowed("Only the host can do that. Open a host link first.")
        return view(request, **kwargs)

    return _stating("host", guarded)


def member(view: SeatView) -> View:
    """Hands the view the page's seat in place of the campaign's key. A stranger gets a 404."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign: str, **kwargs: Any) -> HttpResponseBase:
        browser = Browser.of(request)
        drawn_for = request.headers.get("Seat") or request.POST.get("drawn_for", "")
        seat = browser.seat_in(campaign, drawn_for)
        if seat is None:
            raise Http404
        if request.method == "POST":
            throttle.count_action(seat)
        browser.renew()
        seat.submission = request.POST.get("token", "")
        if len(seat.submission) > TOKEN_LENGTH or not seat.submission.isprintable():
            raise Refused("This form is damaged. Reload the page and try again.")
        try:
            return view(request, seat, **kwargs)
        except AlreadyDone:
            return trigger_client_event(done(request), "already-done")

    return _stating("member", guarded)


def gm(view: SeatView) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, seat: Seat, /, **kwargs: Any) -> HttpResponseBase:
        require_gm(seat)
        return view(request, seat, **kwargs)

    return _stating("gm", member(guarded))


def _stating(access: str, view: View) -> View:
    view.__dict__["access"] = access
    return view
