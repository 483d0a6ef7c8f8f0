from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done
from checks.actions import requests
from checks.systems.d20.gm_forms import AcceptForm, OfferForm, WaiveForm


@access.gm
@require_POST
def offer(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    form = OfferForm(request.POST)
    data = form.valid()
    requests.offer(
        seat, key, data["revision"], form.offered(), contest=data["contest"], asked=form.asked()
    )
    return done(request)


@access.gm
@require_POST
def waive(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    form = WaiveForm(request.POST)
    requests.waive(seat, key, form.valid()["revision"], form.waived(), form.asked())
    return done(request)


@access.gm
@require_POST
def decline(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    requests.decline(seat, key)
    return done(request)


@access.member
@require_POST
def accept(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    requests.accept(seat, key, **AcceptForm(request.POST).valid())
    return done(request)


@access.member
@require_POST
def withdraw(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    requests.withdraw(seat, key)
    return done(request)


@access.member
@require_POST
def answer_consent(request: HttpRequest, seat: Seat, key: str, agrees: bool) -> HttpResponse:
    requests.answer_consent(seat, key, agrees=agrees)
    return done(request)
