"""Chosen scenes become a file."""

from collections.abc import Collection
from typing import IO, Any

from django.db.models import prefetch_related_objects

from campaigns.files import Export, FileList
from campaigns.models import Campaign, Keyed, Travelling
from characters.models import Character, Skill
from characters.naming import Naming
from handouts.files import HANDOUTS
from pictures.lookup import all_pictures
from scenes.files import SCENES
from scenes.lookup import all_scenes
from scenes.models import ReadyCall, Scene
from transfer import schema
from transfer.adventures.rows import LISTS, fresh, require_few_parts, skill_users
from transfer.exporting import snapshot, write_file
from transfer.limits import ADVENTURE_BYTES, spell_size
from transfer.lists.characters import CHARACTERS
from transfer.lists.skills import SKILLS
from web.faults import Fault, require
from web.fingerprints import fingerprint
from web.refusals import Refused


class Selection(Export):
    """Some scenes, and what they need. Each list is in the order of its rows."""

    def __init__(self, campaign: Campaign, scenes: list[Scene]) -> None:
        super().__init__(campaign)
        prefetch_related_objects(scenes, "handouts", "ready_calls__target")
        calls = [call for scene in scenes for call in scene.ready_calls.all() if _travels(call)]
        npcs = {part.npc for scene in scenes for part in scene.parts.all()}
        npcs |= {call.target for call in calls if call.target}
        handouts = {handout for scene in scenes for handout in scene.handouts.all()}
        self.scenes = scenes
        self.npcs: list[Character] = sorted(npcs, key=lambda npc: npc.pk)
        self.handouts = sorted(handouts, key=lambda handout: handout.pk)
        things: list[Any] = [*scenes, *npcs, *handouts]
        self._keys = {key for thing in things for key in (thing.key, thing.picture)}

    def holds(self, thing: Keyed) -> bool:
        """Which skills are needed shows only in the rows."""
        return isinstance(thing, Skill) or thing.key in self._keys


def pack(campaign: Campaign, keys: Collection[str], file: IO[bytes]) -> list[Scene]:
    """With no keys, every scene. A file that could not be brought in is refused."""
    with snapshot():
        scenes = [scene for scene in all_scenes(campaign) if not keys or scene.key in keys]
        if not scenes or len(scenes) < len(keys):
            gone = "One of those scenes is no longer there." if keys else "There are no scenes."
            raise Refused(gone)
        try:
            _write(Selection(campaign, scenes), file)
        except Fault as fault:
            raise Refused(f"{fault} Tick fewer scenes.") from None
    return scenes


def original(thing: Travelling) -> str:
    """What its copies came from. A file holds no key."""
    return fingerprint(thing.key)


def _write(chosen: Selection, file: IO[bytes]) -> None:
    too_large = f"An adventure is limited to {spell_size(ADVENTURE_BYTES)}, pictures included."
    pictures = filter(chosen.holds, all_pictures(chosen.campaign))
    in_base64 = sum(picture.size for picture in pictures) * 4 // 3
    require(in_base64 <= ADVENTURE_BYTES, "", too_large)  # before they are read into memory
    lists = _rows(chosen)
    require_few_parts(lists[SCENES])
    write_file(file, schema.ADVENTURE_FORMAT, {"system": chosen.campaign.system}, lists.items())
    require(file.tell() <= ADVENTURE_BYTES, "", too_large)


def _rows(chosen: Selection) -> dict[FileList[Any], list[Any]]:
    game = chosen.campaign.game
    lists = {of: [fresh(of, row, game) for row in of.export(chosen)] for of in LISTS}
    naming = Naming.of(chosen.campaign)
    for row, npc in zip(lists[CHARACTERS], chosen.npcs, strict=True):
        stem = naming.stem(npc)  # its likes, by which that is known, may stay behind
        row.came_from, row.stem = original(npc), "" if stem == npc.name else stem
    for row, handout in zip(lists[HANDOUTS], chosen.handouts, strict=True):
        row.came_from = original(handout)
    for row, scene in zip(lists[SCENES], chosen.scenes, strict=True):
        calls = zip(row.ready_calls, scene.ready_calls.all(), strict=True)
        row.came_from, row.ready_calls = original(scene), [a for a, call in calls if _travels(call)]
    needed = skill_users(lists[CHARACTERS], lists[SCENES], game)
    return lists | {SKILLS: [row for row in lists[SKILLS] if row.id in needed]}


def _travels(call: ReadyCall) -> bool:
    return not call.target or (call.target.is_npc and not call.target.removed)
