from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from systems.d20 import routing
from systems.d20.access import d20_only
from systems.d20.contests import actions
from systems.d20.contests.forms import BidForm, ContestForm
from web.replies import page_with_form


@access.gm
@d20_only
@page_with_form
def name_contest(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        form = ContestForm(seat.campaign, request.POST)
        routing.name_contest(seat, form.valid()["first"], form.attempt())
        return done(request)
    return show(request, seat, "d20/contests/tool.html", form=ContestForm(seat.campaign))


@access.member
@require_POST
def lock(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    form = BidForm(request.POST)
    actions.lock_boost(seat, key, form.bid(), form.cleaned_data["score"])
    return done(request)
