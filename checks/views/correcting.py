from django.http import HttpRequest, HttpResponse

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from checks.actions import overruling
from checks.forms import CorrectionForm, correction_forms
from web.replies import page_with_form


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
