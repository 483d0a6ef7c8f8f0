"""Scenes in a campaign's file, in the GM's order."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Generic

import msgspec
from django.db.models import Model, QuerySet, prefetch_related_objects
from msgspec import Meta

from campaigns.files import CameFrom, Draft, Export, FileList, FileRows
from campaigns.systems import System
from characters.models import Character, Skill
from checks.files import A, load_attempt
from checks.systems import any_attempt
from handouts.models import Handout
from scenes import limits
from scenes.actions.casting import mark_running_cast
from scenes.lookup import all_scenes
from scenes.models import ReadyCall, Scene, ScenePart
from web.faults import Names, clean_name, require, within
from web.text import NOTE_LENGTH
from web.values import Row, row_of


class PartRow(Row, kw_only=True):
    character: str
    in_wings: bool = False


class ReadyCallRow(Row, Generic[A], kw_only=True):
    name: str
    attempt: A
    rollers: list[str] = []


class SceneRow(Row, Generic[A], kw_only=True):
    long_texts: ClassVar = {"note": NOTE_LENGTH}

    name: str
    title: str = ""
    picture: str = ""
    note: str = ""
    stressed: bool = False
    is_running: bool = False
    came_from: CameFrom = ""
    npcs: list[PartRow] = []
    handouts: list[str] = []
    ready_calls: Annotated[list[ReadyCallRow[A]], Meta(max_length=limits.READY_CALLS)] = []


class Scenes(FileList[SceneRow[Any]]):
    name, most = "scenes", limits.SCENES

    def row_for(self, game: System) -> Any:
        return SceneRow[any_attempt()]  # type: ignore[misc]

    def export(self, export: Export) -> Iterator[SceneRow[Any]]:
        scenes = list(filter(export.holds, all_scenes(export.campaign)))
        prefetch_related_objects(scenes, "ready_calls__rollers", "handouts")
        for scene in scenes:
            npcs = [
                PartRow(character=export.id(Character, part.npc_id), in_wings=part.in_wings)
                for part in scene.parts.all()
            ]
            calls = [
                ReadyCallRow(
                    name=call.name,
                    attempt=call.attempt.swapped(export.swap),
                    rollers=[export.id(Character, roller.pk) for roller in call.rollers.all()],
                )
                for call in scene.ready_calls.all()
            ]
            yield row_of(
                scene,
                SceneRow,
                picture=export.swap("picture", scene.picture, ""),
                npcs=npcs,
                handouts=[export.id(Handout, each.pk) for each in scene.handouts.all()],
                ready_calls=calls,
            )

    def load(self, draft: Draft, rows: FileRows[SceneRow[Any]]) -> None:
        names, running = Names(self.most), 0
        by_model = defaultdict[type[Model], list[Model]](list)
        for place, (path, row) in enumerate(rows, draft.campaign.scenes.count() + 1):
            with within(path):
                row.name = clean_name(row.name)
                names.take(row.name)
                running += row.is_running
                require(running <= 1, "is_running", "only one scene can be running.")
                for thing in _scene(draft, row, place):
                    by_model[type(thing)].append(thing)
        for things in by_model.values():
            draft.insert(things)
        if running:
            with draft.writing():
                mark_running_cast(draft.campaign)

    def to_clear(self, campaign_id: int) -> QuerySet[ScenePart]:
        return ScenePart.objects.filter(scene__campaign=campaign_id)


SCENES = Scenes()


def _scene(draft: Draft, row: SceneRow[Any], place: int) -> Iterator[Model]:
    """With all that belongs to it, unsaved. Each comes before any that refers to it."""
    has_stress = bool(draft.campaign.game.stress_news)
    require(has_stress or not row.stressed, "stressed", "must be left out in this system.")
    scene = Scene(
        campaign=draft.campaign,
        name=row.name,
        title=row.title and clean_name(row.title, "title"),
        picture=draft.swap("picture", row.picture, "picture"),
        note=row.note,
        stressed=row.stressed,
        is_running=row.is_running,
        came_from=row.came_from,
        place=place,
    )
    yield scene
    for handout in draft.of(Handout).find_each(row.handouts, "handouts"):
        yield Scene.handouts.through(scene=scene, handout=handout)
    in_it: set[str] = set()
    for at, part in enumerate(row.npcs):
        with within(f"npcs[{at}]"):
            npc = draft.of(Character).find(part.character, "character")
            require(npc.is_npc, "character", f"{npc} is not an NPC.")
            require(npc.key not in in_it, "character", "is there twice.")
        in_it.add(npc.key)
        yield ScenePart(scene=scene, npc=npc, in_wings=part.in_wings)
    for at, call in enumerate(row.ready_calls):
        with within(f"ready_calls[{at}]"):
            yield from _ready_call(draft, scene, call)


def _ready_call(draft: Draft, scene: Scene, row: ReadyCallRow[Any]) -> list[Model]:
    cast = draft.of(Character)
    call = ReadyCall(scene=scene, name=clean_name(row.name))
    with within("attempt"):
        attempt = load_attempt(draft, row.attempt)
        attempt.check_callable()
        call.attempt_data = msgspec.to_builtins(attempt)
        call.skill = draft.of(Skill).find_if_named(row.attempt.skill, "skill")
        call.target = cast.find_if_named(row.attempt.target, "target")
    rollers = cast.find_each(row.rollers, "rollers")
    require(not any(each.is_npc for each in rollers), "rollers", "only the party is called.")
    return [call, *(ReadyCall.rollers.through(readycall=call, character=each) for each in rollers)]
