from django.http import HttpRequest, HttpResponse

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from systems.d20.access import d20_only
from systems.d20.levels import actions
from systems.d20.levels.forms import LevelForm
from web.replies import page_with_form


@access.gm
@d20_only
@page_with_form
def raise_level(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        data = LevelForm(seat.campaign, request.POST).valid()
        actions.raise_level(seat, data["characters"], data["by"], data["levels"])
        return done(request)
    form = LevelForm(seat.campaign, everyone="everyone" in request.GET)
    form.initial["by"] = request.GET.get("by", 1)
    return show(request, seat, "d20/levels/tool.html", form=form)
