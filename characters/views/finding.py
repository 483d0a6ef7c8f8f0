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
    cast, typed = seat.campaign.characters, request.GET.get("name", "").strip()
    among = cast.all() if typed else cast.none()
    return show(request, seat, "characters/found.html", found=find_npcs(among, typed, MOST_FOUND))
