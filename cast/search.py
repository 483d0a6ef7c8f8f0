"""Finding NPCs among the whole cast."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaigns.models import Campaign
from cast.lookup import all_npcs, scenes_by_npc
from characters.models import Character
from characters.systems import rules_of
from scenes.models import Scene
from web.text import fold

FIRST_ROWS = 40
ON_STAGE, OFF_STAGE, NO_SCENE = "on", "off", "none"
GROUPS = {"": "All", ON_STAGE: "On stage", OFF_STAGE: "Off stage", NO_SCENE: "In no scene"}


class Listed(NamedTuple):
    npc: Character
    scores: dict[str, int]
    scenes: list[Scene]


@dataclass(frozen=True)
class CastSearch:
    campaign: Campaign
    words: str = ""
    group: str = ""
    """One of `GROUPS`, or a scene's key."""
    show_all: bool = False
    keys: Collection[str] = ()
    """Who is ticked. They stay listed, so that nothing is done to someone out of sight."""

    @cached_property
    def cast(self) -> list[Character]:
        return sorted(all_npcs(self.campaign), key=lambda npc: _in_order(npc.name))

    @cached_property
    def found(self) -> list[Character]:
        """Those whose name holds the words come before those with them in a note or a scene."""
        words = fold(self.words).split()

        def has_words(*texts: str) -> bool:
            text = fold(" ".join(texts)) if words else ""
            return all(word in text for word in words)

        found = [
            npc
            for npc in filter(self._is_in_group, self.cast)
            if has_words(npc.name, npc.gm_note, *(scene.name for scene in self._scenes_of(npc)))
        ]
        return sorted(found, key=lambda npc: not has_words(npc.name))

    @cached_property
    def ticked(self) -> list[Character]:
        return [npc for npc in self.cast if npc.key in self.keys]

    @cached_property
    def rows(self) -> list[Listed]:
        first = self.found if self.show_all else self.found[:FIRST_ROWS]
        known_scores = rules_of(self.campaign).known_scores
        shown = dict.fromkeys([*first, *self.ticked])
        return [Listed(npc, known_scores(npc), self._scenes_of(npc)) for npc in shown]

    @property
    def is_long(self) -> bool:
        return len(self.found) > FIRST_ROWS

    @cached_property
    def scenes(self) -> list[Scene]:
        return list(self.campaign.scenes.defer("note"))

    @property
    def groups(self) -> list[tuple[str, str]]:
        return [(key, label) for key, label in GROUPS.items() if self.scenes or key != NO_SCENE]

    @cached_property
    def _scenes(self) -> dict[int, list[Scene]]:
        return scenes_by_npc(self.campaign)

    def _scenes_of(self, npc: Character) -> list[Scene]:
        return self._scenes.get(npc.pk, [])

    def _is_in_group(self, npc: Character) -> bool:
        scenes = [scene.key for scene in self._scenes_of(npc)] or [NO_SCENE]
        return self.group in ("", ON_STAGE if npc.on_stage else OFF_STAGE, *scenes)


def _in_order(name: str) -> str:
    """Guard 2 comes before Guard 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(6), fold(name))
