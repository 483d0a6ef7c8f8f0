from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from characters.lookup import known_character
from checks.actions import calls, repeating
from checks.forms import ScoreForm
from checks.prompts import called_roll_context
from checks.systems import system_of
from checks.typed_dice import TypedDiceForm
from web.replies import page_with_form
from web.text import tidy


@access.gm
@page_with_form
def call_roll(request: HttpRequest, seat: Seat) -> HttpResponse:
    call_form = system_of(seat.campaign).call_form
    if request.method == "POST":
        form = call_form(seat.campaign, request.POST)
        calls.call_roll(seat, form.valid()["characters"], form.attempt())
        return done(request)
    last = repeating.last_call(seat.campaign)
    form = call_form(seat.campaign)
    if key := tidy(request.GET.get("target", "")):
        form.offer_targets([known_character(seat, key)])
        form.initial["target"] = key
    return show(request, seat, form.template, form=form, last=last)


@access.gm
@require_POST
def repeat(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    repeating.repeat_call(seat, key)
    return done(request)


@access.member
@require_safe
def prompt(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """A called roll's card, redrawn for what its player has added so far."""
    context = called_roll_context(calls.waiting_roll(seat, key), request.GET)
    return show(request, seat, "checks/prompts/called_roll.html", **context)


@access.member
@require_POST
def answer(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    additions = system_of(seat.campaign).answer_form(request.POST).valid()
    calls.answer_call(seat, key, TypedDiceForm(request.POST).typed(), **additions)
    return done(request)


@access.gm
@require_POST
def waive(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    calls.waive_called_roll(seat, key)
    return done(request)


@access.gm
@require_POST
def skip(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    calls.skip_called_roll(seat, key)
    return done(request)


@access.gm
@require_POST
def call_again(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    calls.call_again(seat, key)
    return done(request)


@access.gm
@require_POST
def give_score(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    calls.give_blank_score(seat, key, **ScoreForm(seat.campaign, request.POST).valid())
    return done(request)


@access.gm
@require_POST
def end(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    calls.end_call(seat, key)
    return done(request)
