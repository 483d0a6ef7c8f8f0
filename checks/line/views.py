from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done
from checks.forms import LineForm
from checks.line import actions
from checks.whispers.actions import whisper
from checks.whispers.addressing import is_whisper


@access.member
@require_POST
def send_line(request: HttpRequest, seat: Seat) -> HttpResponse:
    data = LineForm(request.POST).valid()
    if is_whisper(data["text"]):
        whisper(seat, data["text"])
    else:
        actions.send_line(
            seat, data["text"], data["character"], data["audience"], as_chat=data["as_chat"]
        )
    return done(request)
