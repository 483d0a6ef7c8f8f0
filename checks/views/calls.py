from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.models import Seat
from campaigns.refusals import Refused
from campaigns.replies import done, page_with_form, show
from checks.actions import calls
from checks.passive import PassiveCheck, passive_check
from checks.prompts import called_roll_context
from checks.systems import system_of
from checks.systems.d20.gm_forms import ScoreForm
from checks.systems.d20.passive_form import PassiveForm


@access.gm
@page_with_form
def call_roll(request: HttpRequest, seat: Seat) -> HttpResponse:
    call_form = system_of(seat.campaign).call_form
    if request.method == "POST":
        form = call_form(seat.campaign, request.POST)
        calls.call_roll(seat, form.valid()["characters"], form.attempt())
        return done(request)
    return show(request, seat, call_form.template, form=call_form(seat.campaign))


@access.gm
@access.needs_sd
@page_with_form
def passive(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        form = PassiveForm(seat.campaign, request.POST)
        attempt = form.attempt()
        if "only_keep" in request.POST:
            calls.keep_passive_scores(seat, form.scores())
        else:
            calls.call_those_who_must_roll(seat, attempt, form.scores())
        return done(request)
    template = "checks/tools/passive_form.html" if request.GET else "checks/tools/passive.html"
    return show(request, seat, template, **_passive_so_far(seat, request.GET.dict()))


def _passive_so_far(seat: Seat, typed: dict[str, Any]) -> dict[str, Any]:
    """From the fields that are valid, so that a slip in a number does not take its box away."""
    form = PassiveForm(seat.campaign)
    sent = PassiveForm(seat.campaign, typed or form.initial)
    valid = {name: value for name, value in sent.data.items() if name not in sent.errors}
    scores = sent.scores()
    try:
        check = passive_check(seat, PassiveForm(seat.campaign, valid).attempt(), scores)
        hint = next((str(errors[0]) for errors in sent.errors.values()), "")
    except Refused as refused:
        check, hint = PassiveCheck([]), " ".join(refused.messages.values())
    form.carry(scores, check.score_of)
    check = replace(check, standings=[]) if hint else check
    return {"form": form, "check": check, "hint": hint, "scores": scores}


@access.member
@require_safe
def prompt(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """A called roll's card, redrawn for what its player has added so far."""
    context = called_roll_context(calls.waiting_roll(seat, key), request.GET)
    return show(request, seat, "checks/prompts/called_roll.html", **context)


@access.member
@require_POST
def answer(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    calls.answer_call(seat, key, **system_of(seat.campaign).answer_form(request.POST).valid())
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
@access.needs_sd
@require_POST
def give_score(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    calls.give_blank_score(seat, key, **ScoreForm(request.POST).valid())
    return done(request)


@access.gm
@require_POST
def end(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    calls.end_call(seat, key)
    return done(request)
