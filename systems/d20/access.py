from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase

from campaigns.access import SeatView
from campaigns.models import Seat

NAME = "d20"


def d20_only(view: SeatView) -> SeatView:
    """Goes under `access.member` or `access.gm`."""

    @wraps(view)
    def guarded(request: HttpRequest, seat: Seat, /, **kwargs: Any) -> HttpResponseBase:
        if seat.campaign.system != NAME:
            raise Http404
        return view(request, seat, **kwargs)

    return guarded
