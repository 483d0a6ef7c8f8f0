from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import show
from characters.finding import find_npcs

MOST_FOUND = 6


@access.gm
@require_safe
def find(request: HttpRequest, seat: Seat) -> HttpResponse:
    """With nothing typed, a GM who is adding NPCs off stage sees the newest of those."""
    cast, typed = seat.campaign.characters, request.GET.get("name", "").strip()
    if typed:
        among = cast.all()
    elif "off_stage" in request.GET:
        among = cast.filter(on_stage=False).order_by("-pk")
    else:
        among = cast.none()
    return show(request, seat, "characters/found.html", found=find_npcs(among, typed, MOST_FOUND))
