from collections.abc import Callable, Collection
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from scenes.actions import running
from scenes.listing import listed_scenes
from web.replies import go_to, is_htmx


@access.gm
@require_safe
def choose(request: HttpRequest, seat: Seat) -> HttpResponse:
    scenes = listed_scenes(seat.campaign)
    current = seat.campaign.scenes.filter(is_running=True).first()
    return show(request, seat, "scenes/tools/choose.html", scenes=scenes, current=current)


@access.gm
@require_POST
def start(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    change = partial(running.start_scene, again="again" in request.POST)
    return _change_scene(request, seat, key, change, "Start")


@access.gm
@require_POST
def end(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _change_scene(request, seat, key, running.end_scene, "End")


@access.gm
@require_POST
def reset(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    running.reset_scene(seat, key)
    if "from_its_page" in request.POST:  # which shows no counters, so it must say so
        messages.success(request, "Its NPCs are refilled.")
        return go_to(request, "scene", seat.campaign.key, key)
    return done(request)


def _change_scene(
    request: HttpRequest,
    seat: Seat,
    key: str,
    change: Callable[[Seat, str, Collection[str]], None],
    verb: str,
) -> HttpResponse:
    """From a page where scenes are prepared, it leads to the dashboard."""
    try:
        change(seat, key, request.POST.getlist("may_close"))
    except running.WouldClose as warning:
        if not is_htmx(request):
            raise
        flags = [flag for flag in ("again", "to_dashboard") if flag in request.POST]
        context = {"closing": warning.closing, "verb": verb, "flags": flags}
        return show(request, seat, "scenes/tools/closing.html", **context)
    if "to_dashboard" in request.POST:
        return go_to(request, "room", seat.campaign.key)
    return done(request)
