from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done
from checks.whispers import actions


@access.member
@require_POST
def mark_seen(request: HttpRequest, seat: Seat) -> HttpResponse:
    actions.mark_seen(seat, request.POST.getlist("whispers"))
    return done(request)
