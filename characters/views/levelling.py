from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, page_with_form, show
from characters.actions import levelling
from characters.forms import LevelForm


@access.gm
@access.needs_sd
@page_with_form
def raise_level(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        data = LevelForm(seat.campaign, request.POST).valid()
        levelling.raise_level(seat, data["characters"], data["by"], data["levels"])
        return done(request)
    form = LevelForm(seat.campaign, everyone="everyone" in request.GET)
    form.initial["by"] = request.GET.get("by", 1)
    return show(request, seat, "characters/tools/level.html", form=form)


@access.member
@access.needs_sd
@require_POST
def choose_later(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    levelling.choose_later(seat, key)
    return done(request)
