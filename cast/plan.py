"""What saving some rows would do to the cast."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from django.template.defaultfilters import pluralize

from campaigns import limits
from campaigns.models import Campaign
from cast.columns import Vocabulary
from cast.lookup import vocabulary_of
from cast.matching import Matching
from cast.rows import NpcRow
from cast.standing import Standing, standing_cast
from characters.models import Character
from characters.naming import Naming
from scenes.limits import SCENES
from scenes.models import Scene
from web.fingerprints import fingerprint
from web.text import free_names


@dataclass(frozen=True)
class Plan:
    campaign: Campaign
    all_rows: list[NpcRow]
    rows: list[NpcRow]
    """Those to be saved."""

    @cached_property
    def cast(self) -> list[Standing]:
        return standing_cast(self.campaign, self.vocabulary)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.campaign)

    @cached_property
    def known(self) -> dict[NpcRow, list[Standing]]:
        return Matching(self.all_rows, self.cast, self._naming).found

    @cached_property
    def scenes(self) -> dict[str, Scene]:
        return {scene.name.casefold(): scene for scene in self.campaign.scenes.reverse()}

    @cached_property
    def stamp(self) -> str:
        """It changes when a row could come to mean other NPCs, or a column something else."""
        cast = [(n.npc.key, n.npc.name, n.origin and n.origin.row) for n in self.cast]
        return fingerprint(
            self.campaign.key, cast, self.vocabulary.counters, self.vocabulary.skills
        )

    @cached_property
    def updates(self) -> int:
        return sum(any(each.changes(row)) for row in self.rows for each in self.known[row])

    @cached_property
    def additions(self) -> int:
        return sum(map(self._lacking, self.rows))

    @cached_property
    def newcomers(self) -> dict[NpcRow, list[Character]]:
        """Not saved. The first has the row's name, unless someone else has it."""
        if self.additions > limits.CHARACTERS:
            return {}
        typed = {row: Character(name=row.name) for row in self.rows if self._lacking(row)}
        naming = Naming([*self._naming.npcs, *typed.values()])
        in_use, taken = {each.npc.name.casefold() for each in self.cast}, naming.taken()
        found, spare = {}, dict[str, Iterator[str]]()
        for row, first in typed.items():
            found[row] = [] if row.name.casefold() in in_use else [first]
            in_use.add(row.name.casefold())
            stem = naming.stem(first)
            free = spare.setdefault(stem, free_names(stem, taken, start=2))
            names = islice(free, self._lacking(row) - len(found[row]))
            found[row] += [Character(name=name, stem=stem) for name in names]
        return found

    @cached_property
    def new_scenes(self) -> list[str]:
        named = _once_each(name for row in self.rows for name in row.scenes)
        return [name for name in named if name.casefold() not in self.scenes]

    def fault(self) -> str:
        """Why it cannot be saved."""
        if marked := [row.complaint for row in self.rows if row.faults]:
            return marked[0]
        for what, adding, there, most in (
            ("NPCs", self.additions, len(self.cast), limits.CHARACTERS),
            ("scenes", len(self.new_scenes), len(self.scenes), SCENES),
        ):
            if adding and there + adding > most:
                return (
                    f"A campaign holds at most {most} {what}. These rows would add {adding:,}, "
                    f"and there is room for {max(0, most - there)}."
                )
        return "" if self.rows else "There is no row to save."

    @property
    def promise(self) -> str:
        return self._counted("add", "update") or "Change nothing"

    @property
    def outcome(self) -> str:
        return f"{self._counted('added', 'updated') or 'Nothing changed'}."

    @cached_property
    def _naming(self) -> Naming:
        return Naming.of(self.campaign)

    def _lacking(self, row: NpcRow) -> int:
        return max(0, row.count - len(self.known[row]))

    def _counted(self, add: str, update: str) -> str:
        deeds = [(add, self.additions), (update, self.updates)]
        if not (deeds := [deed for deed in deeds if deed[1]]):
            return ""
        (verb, count), *rest = deeds
        first = f"{verb.capitalize()} {count:,} NPC{pluralize(count)}"
        return ", ".join([first, *(f"{verb} {count:,}" for verb, count in rest)])


def _once_each(names: Iterable[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(name.casefold(), name)
    return list(spellings.values())
