"""NPCs' numbers. A name is final once the table has met it, and no number tells of anyone unseen.

Callers hold the campaign's lock.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from campaigns.models import Campaign
from campaigns.who import Who
from characters.models import Character
from web.text import free_names, numbered, same_name

NUMBERED = re.compile(r"(.+) ([1-9][0-9]*)")


class Renamed(NamedTuple):
    npc: Character
    was: str


class Naming:
    """The names of some NPCs. Those who were removed count: the table may remember them."""

    def __init__(self, npcs: Iterable[Character]) -> None:
        self.npcs = list(npcs)
        names = {npc.name.casefold() for npc in self.npcs}
        self._bearers = Counter(stem for name in names for stem in _possible_stems(name))

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        needed = ("campaign", "key", "name", "stem", "met", "removed")
        return cls(campaign.characters.filter(is_npc=True).only(*needed))

    def split(self, npc: Character) -> tuple[str, int]:
        """Its stem and its number. A lone Unit 731 is the first of its kind."""
        if not (found := NUMBERED.fullmatch(npc.name)) or same_name(npc.name, npc.stem):
            return npc.name, 1
        head, number = found[1], int(found[2])
        if npc.stem and same_name(npc.name, numbered(npc.stem, number)):
            return npc.stem, number
        return (head, number) if self._bearers[head.casefold()] > 1 else (npc.name, 1)

    def stem(self, npc: Character) -> str:
        return self.split(npc)[0]

    def with_stem(self, stem: str) -> list[Character]:
        """By number."""
        likes = (npc for npc in self.npcs if same_name(self.stem(npc), stem))
        return sorted(likes, key=lambda npc: self.split(npc)[1])

    def like(self, npc: Character) -> list[Character]:
        """The others who have its stem."""
        return [each for each in self.with_stem(self.stem(npc)) if each != npc]

    def taken(self) -> set[str]:
        """In folded case, the names that a new copy must not have."""
        return {npc.name.casefold() for npc in self.npcs if npc.met or not npc.removed}


def likes_of(npc: Character) -> list[Character]:
    likes = Naming.of(npc.campaign).like(npc) if npc.is_npc else []
    return list(npc.campaign.characters.in_play().filter(pk__in=[each.pk for each in likes]))


def meet(arrivals: Iterable[Character]) -> list[Renamed]:
    """Each who is new to the table takes the lowest number that it has not met."""
    newcomers = sorted((npc for npc in arrivals if not npc.met), key=lambda npc: npc.pk)
    if not newcomers:
        return []
    naming = Naming.of(newcomers[0].campaign)
    taken = {npc.name.casefold() for npc in naming.npcs if npc.met}
    stems = {npc: naming.stem(npc) for npc in newcomers}
    names = {npc: next(free_names(stem, taken)) for npc, stem in stems.items()}
    for stem in {stem.casefold() for stem in stems.values()}:
        for npc in naming.with_stem(stem):
            if not (npc.met or npc.removed or npc in names):  # the unseen give way, in their order
                stems[npc], number = naming.split(npc)
                names[npc] = next(free_names(stems[npc], taken, number))
    renamed = []
    for npc, name in names.items():
        if npc.name not in (name, numbered(name, 1)):
            renamed.append(Renamed(npc, npc.name))
            npc.name, npc.stem = name, stems[npc]
    for npc in newcomers:
        npc.met = True
    changed = {*newcomers, *(npc for npc, _ in renamed)}
    Character.objects.bulk_update(changed, ["name", "stem", "met"], batch_size=100)
    return renamed


def revealed(campaign: Campaign, whos: Iterable[Who]) -> dict[str, str]:
    """A secret roll is shown, so the table meets its NPCs. By key, their names as now numbered."""
    was = {who.key: who.name for who in whos}
    npcs = list(campaign.characters.filter(is_npc=True, key__in=was))
    meet(npcs)
    return {
        npc.key: npc.name
        for npc in npcs
        if not set(_possible_stems(npc.name)).isdisjoint(_possible_stems(was[npc.key]))
    }


def _possible_stems(name: str) -> Iterator[str]:
    yield name.casefold()
    if found := NUMBERED.fullmatch(name):
        yield found[1].casefold()
