from collections.abc import Callable, Collection

from django.http import HttpRequest, HttpResponse

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from checks.attempts import Attempt
from scenes.actions import ready_calls
from scenes.forms import ready_call_form
from scenes.lookup import find_ready_call, find_scene
from scenes.models import ReadyCall
from web.replies import page_with_form

Write = Callable[[Seat, str, str, Collection[str], Attempt], None]


@access.gm
@page_with_form
def add(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    call = ReadyCall(scene=find_scene(seat.campaign, key))
    return _edit(request, seat, key, call, ready_calls.add_ready_call)


@access.gm
@page_with_form
def change(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    call = find_ready_call(seat.campaign, key)
    return _edit(request, seat, key, call, ready_calls.change_ready_call)


def _edit(
    request: HttpRequest, seat: Seat, key: str, call: ReadyCall, write: Write
) -> HttpResponse:
    if request.method == "POST":
        form = ready_call_form(call, request.POST)
        data = form.valid()
        write(seat, key, data["name"], data["characters"], form.declared())
        return done(request)
    form = ready_call_form(call)
    return show(request, seat, form.template, form=form, heading="A ready call", submit="Save")
