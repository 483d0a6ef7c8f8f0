"""Who is in which scene. These are steps of an action, for any app that casts NPCs."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Max

from campaigns.models import Campaign
from characters.models import Character
from scenes.limits import SCENES
from scenes.models import Scene, ScenePart
from web.refusals import Refused
from web.text import same_name


def scene_called(campaign: Campaign, name: str) -> Scene | None:
    return next((s for s in campaign.scenes.defer("note") if same_name(s.name, name)), None)


def find_or_add_scene(campaign: Campaign, name: str) -> Scene:
    return scene_called(campaign, name) or add_scene(Scene(campaign=campaign, name=name))


def add_scene(scene: Scene) -> Scene:
    """It goes last."""
    scenes = scene.campaign.scenes
    if scenes.count() >= SCENES:
        raise Refused(f"A campaign holds at most {SCENES} scenes. Remove one first.")
    scene.place = scenes.aggregate(last=Max("place", default=0))["last"] + 1
    scene.save()
    return scene


def put_in_scene(scene: Scene, npcs: Iterable[Character], *, in_wings: bool = False) -> None:
    """Those who are in it already keep their part. Nobody comes on stage by this."""
    parts = [ScenePart(scene=scene, npc=npc, in_wings=in_wings) for npc in npcs]
    ScenePart.objects.bulk_create(parts, ignore_conflicts=True)
    if scene.is_running:
        mark_running_cast(scene.campaign)


def join_running_scene(npcs: list[Character], **_: Any) -> None:
    """They have come together, to the stage or to the wings."""
    if scene := npcs[0].campaign.scenes.filter(is_running=True).first():
        put_in_scene(scene, npcs, in_wings=not npcs[0].on_stage)


def leave_running_scene(character: Character, **_: Any) -> None:
    character.parts.filter(scene__is_running=True).delete()


def take_from_scene(scene: Scene, npcs: Iterable[Character]) -> None:
    """Nobody leaves the stage by this."""
    scene.parts.filter(npc__in=npcs).delete()
    if scene.is_running:
        mark_running_cast(scene.campaign)


def mark_running_cast(campaign: Campaign) -> None:
    """By `in_running_scene`, lower layers know who is in the wings."""
    cast = ScenePart.objects.filter(scene__campaign=campaign, scene__is_running=True).values("npc")
    campaign.characters.filter(in_running_scene=True).update(in_running_scene=False)
    campaign.characters.filter(pk__in=cast).update(in_running_scene=True)
