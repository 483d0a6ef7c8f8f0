"""What is prepared is for the GM alone, so a player's page has none of these."""

from django.db.models import Exists, OuterRef

from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from handouts.models import Showing
from scenes.listing import listed_scenes
from scenes.lookup import foremost_scene
from scenes.models import ReadyCall, ScenePart
from web.fingerprints import fingerprint


def _running(board: Board, viewer: Viewer) -> Context | None:
    if not viewer.is_gm:
        return None
    return {} if board.campaign.archived else board.derive(_running_scene)


def _running_scene(board: Board) -> Context:
    found = board.read(foremost_scene)
    if not (found and found[0].is_running):
        return {"has_scenes": bool(found)}
    [scene] = found
    is_shown = Exists(Showing.objects.filter(handout=OuterRef("pk")))
    handouts = scene.handouts.values("key", "title", is_shown=is_shown)
    calls = list(scene.ready_calls.all())
    return {"has_scenes": True, "scene": scene, "calls": calls, "handouts": list(handouts)}


def _scenes(board: Board, viewer: Viewer) -> Context | None:
    return {"scenes": board.read(listed_scenes)} if viewer.is_gm else None


def _preparation(board: Board, viewer: Viewer) -> Context | None:
    """A stamp that changes with anything on a scene's page, which then asks anew."""
    if not viewer.is_gm:
        return None
    campaign = board.campaign
    stamp = fingerprint(
        campaign.scenes.values_list(),
        ScenePart.objects.filter(scene__campaign=campaign).order_by("pk").values_list(),
        ReadyCall.objects.filter(scene__campaign=campaign).values_list(),
        campaign.characters.in_play().values_list("name"),
        campaign.handouts.values_list("key", "title", "scenes"),
    )
    return {"stamp": stamp}


RUNNING = Panel("running", "scenes/panels/running.html", _running)
SCENES = Panel("scenes", "scenes/panels/scenes.html", _scenes)
PREPARATION = Panel("preparation", "campaigns/panels/stamp.html", _preparation)
