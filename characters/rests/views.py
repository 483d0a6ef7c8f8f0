from django.http import HttpRequest, HttpResponse

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from characters.rests.actions import take_rest
from characters.rests.forms import RestForm
from web.replies import page_with_form


@access.gm
@page_with_form
def rest(request: HttpRequest, seat: Seat) -> HttpResponse:
    only = request.GET.get("only", "")
    if request.method == "POST":
        form = RestForm(seat.campaign, request.POST)
        take_rest(seat, form.valid()["characters"], form.rest(), is_usual=not only)
        return done(request)
    form = RestForm(seat.campaign, only=only)
    return show(request, seat, "characters/tools/rest.html", form=form)
