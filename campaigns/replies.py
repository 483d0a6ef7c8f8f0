"""How a view answers. What an action changed reaches the page by the socket, not by the reply."""

import errno
import json
import logging
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from django_htmx.middleware import HtmxDetails

from campaigns.models import Seat
from campaigns.throttle import WINDOW_SECONDS, TooFast
from web.refusals import AlreadyDone, NotAllowed, Refused

log = logging.getLogger(__name__)

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


def is_htmx(request: HttpRequest) -> bool:
    """What templates read as `request.htmx`. Some refusals come before the middleware sets it."""
    return bool(HtmxDetails(request))


def done(request: HttpRequest) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse(status=204)
    assert request.resolver_match
    return redirect("room", request.resolver_match.kwargs["campaign"])


def go_to(request: HttpRequest, name: str, *args: str) -> HttpResponse:
    url = reverse(name, args=args)
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def show(request: HttpRequest, seat: Seat, template: str, **context: Any) -> HttpResponse:
    """A page, or part of one, inside a campaign. With a form in error, the status says so."""
    is_refused = request.method == "POST" and "form" in context and context["form"].errors
    at_table = {"seat": seat, "campaign": seat.campaign, "viewer": seat.viewer}
    return render(request, template, at_table | context, status=422 if is_refused else 200)


def refusal(request: HttpRequest, refused: Refused, status: int) -> HttpResponse:
    """For htmx, just the messages: the page puts each beside its field and keeps what was typed."""
    template = "campaigns/refusal.html" if is_htmx(request) else "campaigns/refused.html"
    buttons = [(label, json.dumps(values)) for label, values in refused.buttons.items()]
    return render(request, template, {"refused": refused, "buttons": buttons}, status=status)


def storage_failure(request: HttpRequest, error: Exception) -> HttpResponse:
    """It does not say “nothing was saved”: a commit can succeed and its answer be lost."""
    log.error("The database or the disk failed: %s", error)
    message = (
        "The server could not store or read that: its disk may be full, or its database down. "
        "Try again in a moment, and tell the host if it goes on. A roll cannot count twice."
    )
    return refusal(request, Refused(message), 503)


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case AlreadyDone():
                return trigger_client_event(done(request), "already-done")
            case NotAllowed():
                return refusal(request, error, 403)
            case TooFast():
                response = refusal(request, error, 429)
                response["Retry-After"] = WINDOW_SECONDS
                return response
            case Refused():
                return refusal(request, error, 422)
            case OperationalError() | InterfaceError() | OSError(errno=errno.ENOSPC | errno.EDQUOT):
                return storage_failure(request, error)
        return None
