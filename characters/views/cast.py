from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done
from characters.actions import cast, npcs
from characters.forms import HandOverForm, NewNpcForm
from characters.lookup import known_character
from web.replies import go_to


@access.member
@require_POST
def claim(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    cast.claim_character(seat, key)
    return go_to(request, "room", seat.campaign.key)


@access.member
@require_POST
def give_back(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    cast.give_back(seat, key)
    return go_to(request, "cast", seat.campaign.key)


@access.gm
@require_POST
def hand_over(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    form = HandOverForm(known_character(seat, key)).edited(request)
    cast.hand_over(seat, key, form.edit())
    return go_to(request, "cast", seat.campaign.key)


@access.member
@require_POST
def remove(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    cast.remove_character(seat, key)
    return go_to(request, "cast", seat.campaign.key)


@access.gm
@require_POST
def make_npc(request: HttpRequest, seat: Seat) -> HttpResponse:
    npcs.make_npc(seat, **NewNpcForm(request.POST).valid())
    return done(request)


@access.gm
@require_POST
def duplicate_npc(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    npcs.duplicate_npc(seat, key)
    return done(request)


@access.gm
@require_POST
def set_stage(request: HttpRequest, seat: Seat, key: str, on_stage: bool) -> HttpResponse:
    npcs.set_stage(seat, key, on_stage=on_stage)
    return done(request)


@access.gm
@require_POST
def set_sheet_open(request: HttpRequest, seat: Seat, key: str, is_open: bool) -> HttpResponse:
    npcs.set_sheet_open(seat, key, is_open=is_open)
    return done(request)
