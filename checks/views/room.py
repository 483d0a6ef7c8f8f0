"""The room, which for a GM is the dashboard."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access, feed
from campaigns.models import Seat
from campaigns.replies import done, show
from campaigns.view_as import viewed_player
from characters.lookup import own_character
from checks.actions import choosing
from checks.forms import AudienceForm, PlayingForm
from checks.previews import RollOptions
from checks.roller import Roller


@access.member
@require_safe
def room(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = feed.page(seat.campaign, seat.viewer)
    if seat.is_gm:
        is_new = seat.campaign.seats.count() == 1
        return show(request, seat, "checks/dashboard.html", page=page, is_new=is_new)
    return show(request, seat, "checks/room.html", page=page, **_controls(seat))


@access.gm
@require_safe
def view_as(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """A player's room exactly as they see it, but for a sealed boost, with nothing to tap."""
    player = viewed_player(seat, key)
    viewer = player.viewed_by(seat)
    page = feed.page(seat.campaign, viewer)
    context = {"page": page, "viewer": viewer, "viewed": player, **_controls(player)}
    return show(request, player, "checks/room.html", viewed_by=seat, **context)


@access.member
@require_safe
def controls(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A player's roll forms, drawn again after the table has changed."""
    viewed = viewed_player(seat, key) if (key := request.GET.get("as")) else None
    player = viewed or seat
    context = _controls(player)
    return show(request, player, "checks/roller/controls.html", viewed=viewed, **context)


@access.gm
@require_safe
def gm_roller(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    roller = Roller(RollOptions(seat), own_character(seat, key))
    opens_on = request.GET.get("pick", "")
    return show(request, seat, "checks/tools/roller.html", roller=roller, opens_on=opens_on)


@access.member
@require_safe
def preview(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """For terms that were not drawn ahead."""
    player = viewed_player(seat, viewed) if (viewed := request.GET.get("as")) else seat
    found = RollOptions(player).preview_typed(own_character(player, key), request.GET)
    return show(request, player, "checks/roller/preview.html", preview=found)


@access.member
@require_POST
def choose_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    choosing.play(seat, PlayingForm(request.POST).valid()["character"])
    return done(request)


@access.member
@require_POST
def choose_audience(request: HttpRequest, seat: Seat) -> HttpResponse:
    choosing.choose_audience(seat, **AudienceForm(request.POST).valid())
    return done(request)


def _controls(seat: Seat) -> dict[str, Any]:
    options = RollOptions(seat)
    party = [character for character in options.cast.values() if not character.is_npc]
    rollers = [Roller(options, character) for character in party if character.seat_id == seat.pk]
    if not rollers:
        return {"unclaimed": [character for character in party if character.seat_id is None]}
    current = next((each for each in rollers if each.character.key == seat.playing), rollers[0])
    return {"rollers": rollers, "current": current}
