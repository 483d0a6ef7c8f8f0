from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.models import Seat
from web.text import tidy


@access.member
@require_safe
def receipt(request: HttpRequest, seat: Seat) -> JsonResponse:
    """After a lost reply, the page asks whether the form with this token was carried out."""
    token = tidy(request.GET.get("token", ""))
    return JsonResponse({"done": seat.receipt_set.filter(token=token).exists()})
