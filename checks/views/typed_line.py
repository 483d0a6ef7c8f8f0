from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from characters.lookup import own_character
from checks.actions import typed_line
from checks.forms import LineForm, RollSavedForm, SavedRollForm, SaveRollForm
from checks.whispers.actions import whisper
from checks.whispers.addressing import is_whisper
from web.replies import page_with_form


@access.member
@require_POST
def send_line(request: HttpRequest, seat: Seat) -> HttpResponse:
    data = LineForm(request.POST).valid()
    if is_whisper(data["text"]):
        whisper(seat, data["text"])
    else:
        typed_line.send_line(
            seat, data["text"], data["character"], data["audience"], as_chat=data["as_chat"]
        )
    return done(request)


@access.member
@require_POST
def roll_saved(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    typed_line.roll_saved(seat, key, **RollSavedForm(request.POST).valid())
    return done(request)


@access.member
@page_with_form
def saved_rolls(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if request.method == "POST":
        typed_line.save_roll(seat, key, **SaveRollForm(request.POST).valid())
        return done(request)
    context = {"character": own_character(seat, key), "form": SaveRollForm(auto_id="tool-%s")}
    return show(request, seat, "checks/tools/saved_rolls.html", **context)


@access.member
@require_POST
def forget_roll(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    typed_line.forget_roll(seat, key, **SavedRollForm(request.POST).valid())
    return done(request)
