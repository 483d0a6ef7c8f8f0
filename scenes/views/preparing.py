from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import show
from characters.finding import Found, find_npcs
from scenes.actions import preparing
from scenes.forms import NameForm, SceneForm
from scenes.lookup import find_scene
from scenes.models import Scene
from web.replies import go_to, is_htmx, page_with_form

MOST_TO_CAST_FROM = 24


@access.gm
@require_POST
def make(request: HttpRequest, seat: Seat) -> HttpResponse:
    made = preparing.make_scene(seat, **NameForm(request.POST).valid())
    return go_to(request, "scene", seat.campaign.key, made.key)


@access.gm
@page_with_form
def page(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    scene = find_scene(seat.campaign, key)
    form = SceneForm(scene).edited(request)
    if request.method == "POST":
        with form.showing_refusals(request):
            preparing.change_scene(seat, key, form.edit())
            messages.success(request, "Scene saved.")
            return go_to(request, "scene", seat.campaign.key, key)
    template = "scenes/scene_parts.html" if is_htmx(request) else "scenes/scene.html"
    return show(request, seat, template, scene=scene, form=form, found=_candidates(scene, ""))


@access.gm
@require_safe
def candidates(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """Who could join the scene, by what has been typed so far."""
    scene = find_scene(seat.campaign, key)
    found = _candidates(scene, request.GET.get("name", ""))
    return show(request, seat, "scenes/candidates.html", scene=scene, found=found)


@access.gm
@require_POST
def copy(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return go_to(request, "scene", seat.campaign.key, preparing.copy_scene(seat, key).key)


def _candidates(scene: Scene, typed: str) -> Found:
    others = scene.campaign.characters.exclude(parts__scene=scene)
    return find_npcs(others, typed, MOST_TO_CAST_FROM)
