"""Answers that suit both htmx and a plain form, and the answer to a refusal."""

import errno
import json
import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from web.rates import WINDOW_SECONDS, TooFast
from web.refusals import NotAllowed, Refused

log = logging.getLogger(__name__)


page_with_form = require_http_methods(["GET", "HEAD", "POST"])


def is_htmx(request: HttpRequest) -> bool:
    """What templates read as `request.htmx`. Some refusals come before the middleware sets it."""
    return bool(HtmxDetails(request))


def go_to(request: HttpRequest, name: str, *args: str) -> HttpResponse:
    url = reverse(name, args=args)
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def refusal(request: HttpRequest, refused: Refused, status: int) -> HttpResponse:
    """For htmx, just the messages: the page puts each beside its field and keeps what was typed."""
    template = "refusal.html" if is_htmx(request) else "refused.html"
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
