"""What an adventure keeps of a campaign's rows, on the way out and again on the way in."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from campaigns.files import FileList
from campaigns.systems import System
from characters.files import character_lists
from characters.sheet import FIELDS
from handouts.files import HANDOUTS
from pictures.files import PICTURES
from scenes.files import SCENES, SceneRow
from transfer.limits import ADVENTURE_PARTS
from transfer.lists.characters import CHARACTERS
from transfer.lists.skills import SKILLS
from web.faults import require

LISTS: tuple[FileList[Any], ...] = (PICTURES, SKILLS, CHARACTERS, HANDOUTS, SCENES)

# Named one by one, so that a field which play gains later stays at home.
OF_AN_NPC = (*FIELDS, "id", "came_from", "stem", "picture", "gm_note", "saved_rolls")


def fresh(of: FileList[Any], row: Any, game: System) -> Any:
    """Unseen, and with nothing of the play or the players."""
    if of is CHARACTERS:
        kept = {name: getattr(row, name) for name in OF_AN_NPC}
        kept |= {each.name: each.fresh(getattr(row, each.name)) for each in character_lists(game)}
        return type(row)(is_npc=True, on_stage=False, **kept)
    if of is SCENES:
        calls = [replace(call, rollers=[]) for call in row.ready_calls]
        return replace(row, is_running=False, ready_calls=calls)
    if of is HANDOUTS:
        return replace(row, shown_in=[])
    return replace(row, by_player=False) if of is PICTURES else row


def npcs_of(scenes: Iterable[SceneRow[Any]]) -> set[str]:
    """By id. A ready call may be against someone who has since left the scene."""
    named: set[str] = set()
    for scene in scenes:
        named.update(part.character for part in scene.npcs)
        named.update(key for call in scene.ready_calls for key in call.attempt.targets)
    return named


def handouts_of(scenes: Iterable[SceneRow[Any]]) -> set[str]:
    return {handout for scene in scenes for handout in scene.handouts}


def skill_users(
    npcs: Iterable[Any], scenes: Iterable[SceneRow[Any]], game: System
) -> dict[str, list[str]]:
    """By a skill's id, the names of the NPCs and ready calls that need it."""
    users: dict[str, list[str]] = {}
    for npc in npcs:
        for skill in _skills_of(npc, game):
            users.setdefault(skill, []).append(npc.name)
    for call in (call for scene in scenes for call in scene.ready_calls if call.attempt.skill):
        users.setdefault(call.attempt.skill, []).append(f"the ready call “{call.name}”")
    return users


def require_few_parts(scenes: Iterable[SceneRow[Any]]) -> None:
    parts = sum(len(scene.npcs) + len(scene.handouts) for scene in scenes)
    problem = (
        f"These scenes list {parts:,} NPCs and handouts between them, and the limit for one "
        f"adventure is {ADVENTURE_PARTS:,}."
    )
    require(parts <= ADVENTURE_PARTS, "", problem)


def _skills_of(npc: Any, game: System) -> set[str]:
    named = set(npc.training)

    def note(noun: str, file_id: str, path: str) -> str:
        if noun == "skill" and file_id:
            named.add(file_id)
        return file_id

    for each in character_lists(game):
        for row in getattr(npc, each.name):
            each.swapped(row, note)
    return named
