from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import access
from web.refusals import Refused
from web.replies import refusal


@access.anyone
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return _wrong_address(request, request.headers.get("Host", ""), 400)
    return render(request, "400.html", status=400)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin checking failed"):
        return _wrong_address(request, request.headers["Origin"], 403)
    message = (
        "This page has expired, or the browser is not keeping its cookies. Reload and try again."
    )
    return refusal(request, Refused(message), 403)


def _wrong_address(request: HttpRequest, address: str, status: int) -> HttpResponse:
    public_url = settings.OPTIONS.public_url
    message = (
        f"Checkroom was not started for the address {address[:100]}. "
        + (f"Open it at {public_url}. " if public_url else "")
        + "Ask the GM for a new invitation. If this is the address that the table should use, "
        "the host must start Checkroom with --public-url and that address (a proxy, or a tunnel "
        "started by hand), or with --lan (one network)."
    )
    return refusal(request, Refused(message), status)
