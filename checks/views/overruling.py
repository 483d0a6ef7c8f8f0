from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from checks.actions import overruling
from checks.forms import CorrectionForm, correction_forms
from web.replies import page_with_form


@access.gm
@require_POST
def void(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    overruling.void_roll(seat, key)
    return done(request)


@access.gm
@require_POST
def undo_void(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    overruling.undo_void(seat, key)
    return done(request)


@access.gm
@require_POST
def reveal(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    overruling.reveal_roll(seat, key)
    return done(request)


@access.gm
@require_POST
def reveal_numbers(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    overruling.reveal_numbers(seat, key)
    return done(request)


@access.gm
@page_with_form
def correct(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    record = overruling.require_correctable(overruling.find_roll(seat, key)[1])
    if request.method == "POST":
        forms = correction_forms(seat.campaign, record, request.POST)
        which = CorrectionForm(len(forms), request.POST).valid()
        overruling.correct_roll(seat, key, **which, correct=forms[which["place"]].corrected)
        return done(request)
    forms = correction_forms(seat.campaign, record)
    corrections = zip(record.card(for_gm=True).results, forms, strict=True)
    context = {"key": key, "version": len(record.terms), "corrections": corrections}
    return show(request, seat, "checks/tools/correct.html", **context)
