"""The host's switches. Each page that shows their state draws it again on `online-changed`."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from campaigns import access
from hosting.online import programs
from hosting.online.sharing import sharing
from web.refusals import Refused
from web.replies import is_htmx


@access.host
@require_safe
def status(request: HttpRequest) -> HttpResponse:
    return render(request, "hosting/online/card.html")


@access.host
@require_POST
def go_online(request: HttpRequest) -> HttpResponse:
    program = programs.PROGRAMS.get(request.POST.get("program", ""))
    if program is None:
        raise Refused(f"Choose a tunnel: {' or '.join(programs.PROGRAMS)}.")
    was_told = sharing.status.state == "missing" and sharing.program is program
    sharing.start(program)
    if was_told and sharing.status.state == "missing":
        raise Refused(f"{program.name} is not installed yet.")
    return _changed(request)


@access.host
@require_POST
def go_offline(request: HttpRequest) -> HttpResponse:
    sharing.stop()
    return _changed(request)


@access.host
@require_POST
def choose_network(request: HttpRequest) -> HttpResponse:
    """With no address, it is the default route's again."""
    address = request.POST.get("address", "")
    if address and address not in settings.OPTIONS.lan_addresses:
        raise Refused("That is not an address of this computer.")
    sharing.choose_lan_address(address)
    return _changed(request)


def _changed(request: HttpRequest) -> HttpResponse:
    if is_htmx(request):
        return trigger_client_event(HttpResponse(status=204), "online-changed")
    return redirect("home")
