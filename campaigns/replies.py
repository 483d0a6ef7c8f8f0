"""How a campaign's views answer. What an action changed reaches the page by the socket."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.models import Seat
from web.replies import is_htmx


def done(request: HttpRequest) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse(status=204)
    assert request.resolver_match
    return redirect("room", request.resolver_match.kwargs["campaign"])


def show(request: HttpRequest, seat: Seat, template: str, **context: Any) -> HttpResponse:
    """A page, or part of one, inside a campaign. With a form in error, the status says so."""
    is_refused = request.method == "POST" and "form" in context and context["form"].errors
    at_table = {"seat": seat, "campaign": seat.campaign, "viewer": seat.viewer}
    return render(request, template, at_table | context, status=422 if is_refused else 200)
