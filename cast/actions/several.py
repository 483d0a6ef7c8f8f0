"""One change to several NPCs at once: to all who were ticked, or to none."""

from enum import StrEnum

from campaigns.changes import gm_action
from campaigns.models import Campaign, Seat
from cast.lookup import all_npcs
from characters.actions.cast import remove_from_play
from characters.actions.npcs import bring_on, take_off_stage
from characters.models import Character
from scenes.actions.casting import find_or_add_scene, put_in_scene, scene_called, take_from_scene
from web.refusals import Refused


class CastChange(StrEnum):
    ON_STAGE = "on-stage"
    OFF_STAGE = "off-stage"
    INTO_SCENE = "into-scene"
    OUT_OF_SCENE = "out-of-scene"
    REMOVE = "remove"


@gm_action
def change_npcs(seat: Seat, keys: list[str], change: str, scene: str = "") -> None:
    campaign = seat.campaign
    npcs = [npc for npc in all_npcs(campaign) if npc.key in keys]
    if len(npcs) < len(keys):
        raise Refused("Someone you ticked is no longer in the cast. Look at the ticks again.")
    match change:
        case CastChange.ON_STAGE | CastChange.OFF_STAGE:
            _set_stage(npcs, on_stage=change == CastChange.ON_STAGE)
        case CastChange.INTO_SCENE | CastChange.OUT_OF_SCENE if not scene:
            raise Refused("Type a scene’s name.", "scene")
        case CastChange.INTO_SCENE:
            put_in_scene(find_or_add_scene(campaign, scene), npcs)
        case CastChange.OUT_OF_SCENE:
            _take_out(campaign, scene, npcs)
        case CastChange.REMOVE:
            for npc in npcs:
                remove_from_play(npc)


def _set_stage(npcs: list[Character], *, on_stage: bool) -> None:
    if not (moving := [npc for npc in npcs if npc.on_stage != on_stage]):
        raise Refused(f"Those you ticked are already {'on' if on_stage else 'off'} stage.")
    if on_stage:
        bring_on(*moving)
    else:
        for npc in moving:
            take_off_stage(npc)


def _take_out(campaign: Campaign, name: str, npcs: list[Character]) -> None:
    if not (scene := scene_called(campaign, name)):
        raise Refused(f"There is no scene called {name}.", "scene")
    if not scene.parts.filter(npc__in=npcs).exists():
        raise Refused(f"Nobody you ticked is in {scene}.", "scene")
    take_from_scene(scene, npcs)
