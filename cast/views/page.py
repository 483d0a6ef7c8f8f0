from io import BytesIO

from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import show
from cast.download import cast_as_csv
from cast.forms import SearchForm
from cast.search import CastSearch
from characters.lookup import find_npc
from checks.systems import system_of
from web.downloads import download


@access.member
@require_safe
def characters(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.is_gm:
        return show(request, seat, "characters/cast.html")
    return show(request, seat, "cast/page.html", search=CastSearch(seat.campaign))


@access.gm
@require_POST
def search(request: HttpRequest, seat: Seat) -> HttpResponse:
    """It changes nothing, but the ticks of a large cast would not fit in an address."""
    wanted = SearchForm(request.POST).valid()
    return show(request, seat, "cast/list.html", search=CastSearch(seat.campaign, **wanted))


@access.gm
@require_safe
def member(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """One NPC's rarer actions, fetched when asked for so that a long list stays light."""
    npc = find_npc(seat.campaign, key)
    calls_have_targets = "target" in system_of(seat.campaign).call_form.base_fields
    return show(request, seat, "cast/member.html", npc=npc, calls_have_targets=calls_have_targets)


@access.gm
@require_safe
def cast_csv(request: HttpRequest, seat: Seat) -> FileResponse:
    return download(BytesIO(cast_as_csv(seat.campaign)), f"{seat.campaign} cast", "csv")
