"""Views that need no code of their own. A `urls.py` wraps each in a decorator from `access`."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import SeatView
from campaigns.models import Seat
from campaigns.replies import done, show
from web.fields import Form
from web.replies import go_to

Reply = Callable[[HttpRequest, Seat], HttpResponse]


def shows(template: str) -> SeatView:
    @require_safe
    def view(request: HttpRequest, seat: Seat, /) -> HttpResponse:
        return show(request, seat, template)

    return view


def runs(
    action: Callable[..., object], form: type[Form] | None = None, *, then: Reply | None = None
) -> SeatView:
    """A POST calls the action with the seat, and by name the URL's parts and the form's fields."""

    @require_POST
    def view(request: HttpRequest, seat: Seat, /, **parts: Any) -> HttpResponse:
        fields = form(request.POST).valid() if form else {}
        action(seat, **parts, **fields)
        return then(request, seat) if then else done(request)

    return view


def back_to(page: str, saying: str = "") -> Reply:
    def reply(request: HttpRequest, seat: Seat) -> HttpResponse:
        if saying:
            messages.success(request, saying)
        return go_to(request, page, seat.campaign.key)

    return reply
