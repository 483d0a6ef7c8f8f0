from django.http import HttpRequest, HttpResponse

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from checks.actions import overruling
from checks.forms import CorrectionForm
from web.replies import page_with_form


@access.gm
@page_with_form
def correct(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    record = overruling.require_correctable(overruling.find_roll(seat, key)[1])
    if request.method == "POST":
        form = CorrectionForm(seat.campaign, record, request.POST)
        overruling.correct_roll(seat, key, form.valid()["version"], form.corrections())
        return done(request)
    form = CorrectionForm(seat.campaign, record)
    rows = list(zip(record.card(for_gm=True).results, form.rows, strict=True))
    return show(request, seat, "checks/tools/correct.html", key=key, form=form, rows=rows)
