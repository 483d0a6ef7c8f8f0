from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done
from checks.typed_dice import TypedDiceForm
from systems.d20.approvals import actions
from systems.d20.approvals.forms import AcceptForm, OfferForm, WaiveForm


@access.gm
@require_POST
def offer(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    form = OfferForm(request.POST)
    data = form.valid()
    actions.offer(
        seat, key, data["revision"], form.offered(), contest=data["contest"], asked=form.asked()
    )
    return done(request)


@access.gm
@require_POST
def waive(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    form = WaiveForm(request.POST)
    actions.waive(seat, key, form.valid()["revision"], form.waived(), form.asked())
    return done(request)


@access.member
@require_POST
def accept(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    typed = TypedDiceForm(request.POST).typed()
    actions.accept(seat, key, **AcceptForm(request.POST).valid(), typed=typed)
    return done(request)
