"""Scenes in a campaign's file, in the GM's order."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Generic

import msgspec
from django.db.models import QuerySet, prefetch_related_objects
from msgspec import Meta

from campaigns.files import Draft, Export, FileList, FileRows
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
    npcs: list[PartRow] = []
    handouts: list[str] = []
    ready_calls: Annotated[list[ReadyCallRow[A]], Meta(max_length=limits.READY_CALLS)] = []


class Scenes(FileList[SceneRow[Any]]):
    name, most = "scenes", limits.SCENES

    def row_for(self, game: System) -> Any:
        return SceneRow[any_attempt()]  # type: ignore[misc]

    def export(self, export: Export) -> Iterator[SceneRow[Any]]:
        scenes = all_scenes(export.campaign)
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
        for place, (path, row) in enumerate(rows, 1):
            with within(path), draft.writing():
                row.name = clean_name(row.name)
                names.take(row.name)
                running += row.is_running
                require(running <= 1, "is_running", "only one scene can be running.")
                _add(draft, row, place)
        if running:
            with draft.writing():
                mark_running_cast(draft.campaign)

    def to_clear(self, campaign_id: int) -> QuerySet[ScenePart]:
        return ScenePart.objects.filter(scene__campaign=campaign_id)


SCENES = Scenes()


def _add(draft: Draft, row: SceneRow[Any], place: int) -> None:
    has_stress = bool(draft.campaign.game.stress_news)
    require(has_stress or not row.stressed, "stressed", "must be left out in this system.")
    scene = draft.campaign.scenes.create(
        name=row.name,
        title=row.title and clean_name(row.title, "title"),
        picture=draft.swap("picture", row.picture, "picture"),
        note=row.note,
        stressed=row.stressed,
        is_running=row.is_running,
        place=place,
    )
    scene.handouts.set([draft.of(Handout).find(each, "handouts") for each in row.handouts])
    parts: dict[str, ScenePart] = {}
    for at, part in enumerate(row.npcs):
        with within(f"npcs[{at}]"):
            npc = draft.of(Character).find(part.character, "character")
            require(npc.is_npc, "character", f"{npc} is not an NPC.")
            require(part.character not in parts, "character", "is there twice.")
            parts[part.character] = ScenePart(scene=scene, npc=npc, in_wings=part.in_wings)
    ScenePart.objects.bulk_create(parts.values())
    for at, call in enumerate(row.ready_calls):
        with within(f"ready_calls[{at}]"):
            _add_ready_call(draft, scene, call)


def _add_ready_call(draft: Draft, scene: Scene, row: ReadyCallRow[Any]) -> None:
    cast = draft.of(Character)
    call = ReadyCall(scene=scene, name=clean_name(row.name))
    with within("attempt"):
        attempt = load_attempt(draft, row.attempt)
        attempt.check_callable()
        call.attempt_data = msgspec.to_builtins(attempt)
        call.skill = draft.of(Skill).find_if_named(row.attempt.skill, "skill")
        call.target = cast.find_if_named(row.attempt.target, "target")
    rollers = [cast.find(roller, "rollers") for roller in row.rollers]
    require(not any(each.is_npc for each in rollers), "rollers", "only the party is called.")
    call.save()
    call.rollers.set(rollers)
