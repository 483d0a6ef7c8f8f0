from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from characters.lookup import own_character
from checks.actions import rolling
from checks.forms import AgainForm
from checks.previews import RollOptions
from checks.systems import OneOffForm, system_of
from checks.typed_dice import TypedDiceForm
from web.replies import page_with_form


@access.member
@require_POST
def roll(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    form = RollOptions(seat).form_for(lambda: own_character(seat, key), request.POST)
    typed = TypedDiceForm(request.POST).typed()
    rolling.make_check(seat, key, form.declared(), form.cleaned_data.get("score"), typed)
    return done(request)


@access.gm
@require_POST
def roll_again(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    rolling.repeat_last_roll(seat, key, **AgainForm(request.POST).valid())
    return done(request)


@access.gm
@page_with_form
def one_off(request: HttpRequest, seat: Seat) -> HttpResponse:
    numbers_form = system_of(seat.campaign).numbers_form
    if request.method == "POST":
        form = OneOffForm(request.POST)
        terms = numbers_form(request.POST).one_off(seat.campaign, **form.common_terms())
        rolling.roll_one_off(seat, terms, form.cleaned_data["audience"])
        return done(request)
    return show(
        request, seat, "checks/tools/one_off.html", form=OneOffForm(), numbers=numbers_form()
    )
