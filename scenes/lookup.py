"""Reading scenes, in a fixed number of queries. Only a GM ever does."""

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign
from campaigns.queries import campaign_query
from characters.models import Character
from scenes.models import ReadyCall, Scene, ScenePart

PARTS = Prefetch("parts", ScenePart.objects.filter(npc__removed=False).select_related("npc"))


def all_scenes(campaign: Campaign) -> list[Scene]:
    return list(campaign.scenes.prefetch_related(PARTS, "ready_calls"))


@campaign_query()
def foremost_scene(campaign_id: int) -> QuerySet[Scene]:
    """The one that is running or, failing that, any: one query tells both."""
    return Scene.objects.filter(campaign_id=campaign_id).order_by("-is_running")[:1]


def find_scene(campaign: Campaign, key: str) -> Scene:
    return get_object_or_404(campaign.scenes.prefetch_related(PARTS), key=key)


def find_ready_call(campaign: Campaign, key: str) -> ReadyCall:
    calls = ReadyCall.objects.select_related("scene", "target")
    call = get_object_or_404(calls, scene__campaign=campaign, key=key)
    call.scene.campaign = campaign
    return call


def cast_of(scene: Scene) -> list[Character]:
    npcs = [part.npc for part in scene.parts.all()]
    for npc in npcs:
        npc.campaign = scene.campaign
    return npcs
