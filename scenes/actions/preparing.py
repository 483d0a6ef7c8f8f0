"""Making and changing scenes. None of it moves anyone on or off stage, or reaches a player."""

import re
from typing import Any

from django.forms import model_to_dict
from django.shortcuts import get_object_or_404

from campaigns.changes import gm_action
from campaigns.models import Campaign, Seat
from characters.actions.npcs import add_as_typed, npc_called
from characters.models import Character
from pictures.actions import let_go, put_on
from scenes.actions import casting
from scenes.actions.running import set_running
from scenes.lookup import find_scene
from scenes.models import Scene, ScenePart
from web.edits import Edit
from web.refusals import Refused
from web.text import free_names, same_name

WRITTEN = ("name", "title", "picture", "note", "stressed")


@gm_action
def make_scene(seat: Seat, name: str) -> Scene:
    _require_new_name(seat.campaign, name)
    return casting.add_scene(Scene(campaign=seat.campaign, name=name))


@gm_action
def save_stage(seat: Seat, name: str) -> Scene:
    """What is on stage and in the wings becomes a scene, which is then the running one."""
    campaign = seat.campaign
    _require_new_name(campaign, name)
    scene = casting.add_scene(Scene(campaign=campaign, name=name, stressed=campaign.stressed))
    npcs = campaign.characters.at_hand().filter(is_npc=True)
    ScenePart.objects.bulk_create(
        ScenePart(scene=scene, npc=npc, in_wings=not npc.on_stage) for npc in npcs
    )
    set_running(campaign, scene)
    return scene


@gm_action
def change_scene(seat: Seat, key: str, edit: Edit) -> None:
    scene = find_scene(seat.campaign, key)
    written = edit.onto(written_on(scene))
    if not same_name(written["name"], scene.name):
        _require_new_name(seat.campaign, written["name"])
    place = written.pop("place")
    put_on(seat, scene, written.pop("picture"))
    scene.handouts.set(seat.campaign.handouts.filter(key__in=written.pop("handouts")))
    seat.campaign.scenes.filter(pk=scene.pk).update(**written)
    _move(scene, place)


def written_on(scene: Scene) -> dict[str, Any]:
    handouts = list(scene.handouts.values_list("key", flat=True))
    return model_to_dict(scene, (*WRITTEN, "place")) | {"handouts": handouts}


@gm_action
def copy_scene(seat: Seat, key: str) -> Scene:
    """The copy has the same NPCs, not copies of them, and follows its original."""
    campaign = seat.campaign
    original = find_scene(campaign, key)
    taken = {name.casefold() for name in campaign.scenes.values_list("name", flat=True)}
    written = model_to_dict(original, WRITTEN)
    written["name"] = next(free_names(re.sub(r" \d+$", "", original.name), taken, 2))
    copy = casting.add_scene(Scene(campaign=campaign, **written))
    ScenePart.objects.bulk_create(
        ScenePart(scene=copy, npc=part.npc, in_wings=part.in_wings) for part in original.parts.all()
    )
    copy.handouts.set(original.handouts.all())
    for call in original.ready_calls.all():
        copy.ready_calls.create(
            name=call.name, attempt_data=call.attempt_data, skill=call.skill, target=call.target
        ).rollers.set(call.rollers.all())
    _move(copy, original.place + 1)
    return copy


@gm_action
def move_scene(seat: Seat, key: str, place: int) -> None:
    _move(find_scene(seat.campaign, key), place)


@gm_action
def remove_scene(seat: Seat, key: str) -> None:
    """Its NPCs stay in the cast, and on stage if they are."""
    campaign = seat.campaign
    scene = find_scene(campaign, key)
    scene.delete()
    let_go(campaign, scene.picture)
    if scene.is_running:
        casting.mark_running_cast(campaign)
    _number(list(campaign.scenes.only("place", "campaign")))


@gm_action
def cast_by_name(seat: Seat, key: str, name: str, *, unless_found: bool = False) -> None:
    """A name that is new makes an NPC, or several, off stage."""
    campaign = seat.campaign
    scene = find_scene(campaign, key)
    if npc := npc_called(campaign, name):
        _cast(scene, npc)
    else:
        offered = campaign.characters.exclude(parts__scene=scene) if unless_found else None
        casting.put_in_scene(scene, add_as_typed(campaign, name, offered))


@gm_action
def cast_npc(seat: Seat, key: str, npc: str) -> None:
    npcs = seat.campaign.characters.in_play().filter(is_npc=True)
    _cast(find_scene(seat.campaign, key), get_object_or_404(npcs, key=npc))


@gm_action
def set_wings(seat: Seat, key: str, npc: str, *, in_wings: bool) -> None:
    part = _part(find_scene(seat.campaign, key), npc)
    part.in_wings = in_wings
    part.save(update_fields=["in_wings"])


@gm_action
def drop_npc(seat: Seat, key: str, npc: str) -> None:
    scene = find_scene(seat.campaign, key)
    casting.take_from_scene(scene, [_part(scene, npc).npc])


def _cast(scene: Scene, npc: Character) -> None:
    if any(part.npc == npc for part in scene.parts.all()):
        raise Refused(f"{npc} is already in this scene.", "name")
    casting.put_in_scene(scene, [npc])


def _part(scene: Scene, npc_key: str) -> ScenePart:
    for part in scene.parts.all():
        if part.npc.key == npc_key:
            return part
    raise Refused("They are no longer in this scene.")


def _move(scene: Scene, place: int) -> None:
    """A place past the end is the last."""
    others = list(scene.campaign.scenes.exclude(pk=scene.pk).only("place", "campaign"))
    _number([*others[: place - 1], scene, *others[place - 1 :]])


def _number(scenes: list[Scene]) -> None:
    moved = []
    for place, scene in enumerate(scenes, 1):
        if scene.place != place:
            scene.place = place
            moved.append(scene)
    Scene.objects.bulk_update(moved, ["place"])


def _require_new_name(campaign: Campaign, name: str) -> None:
    if scene := casting.scene_called(campaign, name):
        raise Refused(f"There is already a scene called {scene}.", "name")
