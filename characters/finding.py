"""Finding NPCs by part of a name."""

from typing import NamedTuple

from characters.models import Character
from characters.models.character import CharacterQuerySet
from web.refusals import Refused
from web.text import NAME_LENGTH, fold, tidy


class Found(NamedTuple):
    npcs: list[Character]
    more: int
    """How many others match."""


def find_npcs(among: CharacterQuerySet, typed: str, most: int) -> Found:
    """Names that begin so come first. It compares here, since SQLite folds only ASCII's case."""
    wanted = fold(tidy(typed[:NAME_LENGTH]))
    npcs = among.in_play().filter(is_npc=True).only("key", "name", "on_stage", "campaign")
    found = [npc for npc in npcs if all(word in fold(npc.name) for word in wanted.split())]
    found.sort(key=lambda npc: not fold(npc.name).startswith(wanted))
    return Found(found[:most], len(found[most:]))


def require_nobody_offered(among: CharacterQuerySet, typed: str) -> None:
    """Enter after part of a name is a search, and must not make someone new."""
    if offered := find_npcs(among, typed, 1).npcs:
        said = f"Did you mean {offered[0]}? Choose below, or tap Add for a new NPC called {typed}."
        raise Refused(said, "name")
