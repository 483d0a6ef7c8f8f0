from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from characters.lookup import known_character
from checks.calls import actions
from checks.calls.prompts import called_roll_context
from checks.forms import PriceForm, ScoreForm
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
        actions.call_roll(seat, form.valid()["characters"], form.declared())
        return done(request)
    last = seat.campaign.calls.prefetch_related("rolls__character").last()
    repeatable = last if last and last.may_be_repeated else None
    form = call_form(seat.campaign)
    if key := tidy(request.GET.get("target", "")):
        form.offer_targets([known_character(seat, key)])
        form.initial["target"] = key
    return show(request, seat, form.template, form=form, last=repeatable)


@access.member
@require_safe
def prompt(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """A called roll's card, redrawn for what its player has added so far."""
    context = called_roll_context(actions.waiting_roll(seat, key), request.GET)
    return show(request, seat, "checks/prompts/called_roll.html", **context)


@access.member
@require_POST
def answer(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    additions = system_of(seat.campaign).answer_form(request.POST).valid()
    typed, price = TypedDiceForm(request.POST).typed(), PriceForm(request.POST).valid()["price"]
    actions.answer_call(seat, key, typed, price, **additions)
    return done(request)


@access.gm
@require_POST
def give_score(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    actions.give_blank_score(seat, key, **ScoreForm(seat.campaign, request.POST).valid())
    return done(request)
