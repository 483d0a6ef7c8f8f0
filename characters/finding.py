"""Finding NPCs by part of a name."""

from typing import NamedTuple

from characters.models import Character
from characters.models.character import CharacterQuerySet
from web.text import NAME_LENGTH, tidy


class Found(NamedTuple):
    npcs: list[Character]
    more: int
    """How many others match."""


def find_npcs(among: CharacterQuerySet, typed: str, most: int) -> Found:
    """Names that begin so come first. It compares here, since SQLite folds only ASCII's case."""
    wanted = tidy(typed[:NAME_LENGTH]).casefold()
    npcs = among.in_play().filter(is_npc=True).only("key", "name", "on_stage", "campaign")
    found = [npc for npc in npcs if all(word in npc.name.casefold() for word in wanted.split())]
    found.sort(key=lambda npc: not npc.name.casefold().startswith(wanted))
    return Found(found[:most], len(found[most:]))
