"""What saving some rows would do to the cast."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.template.defaultfilters import pluralize

from campaigns import limits
from campaigns.models import Campaign
from cast.lookup import all_npcs
from cast.rows import Row
from characters.models import Character
from scenes.limits import SCENES
from scenes.models import Scene
from web.fingerprints import fingerprint


@dataclass(frozen=True)
class Plan:
    campaign: Campaign
    rows: list[Row]

    @cached_property
    def cast(self) -> list[Character]:
        return all_npcs(self.campaign)

    @cached_property
    def npcs(self) -> dict[str, Character]:
        """By name, in any case. Of namesakes, the first."""
        return {npc.name.casefold(): npc for npc in reversed(self.cast)}

    @cached_property
    def scenes(self) -> dict[str, Scene]:
        return {scene.name.casefold(): scene for scene in self.campaign.scenes.reverse()}

    @cached_property
    def stamp(self) -> str:
        """It changes when a row could come to add an NPC rather than update one, or the reverse."""
        return fingerprint(self.campaign.key, sorted(self.npcs))

    @cached_property
    def updates(self) -> int:
        return sum(len(self.known(row)) for row in self.rows)

    @cached_property
    def additions(self) -> int:
        return sum(len(row.names) for row in self.rows) - self.updates

    @cached_property
    def new_scenes(self) -> list[str]:
        named = _once_each(name for row in self.rows for name in row.scenes)
        return [name for name in named if name.casefold() not in self.scenes]

    def known(self, row: Row) -> list[Character]:
        return [self.npcs[key] for key in map(str.casefold, row.names) if key in self.npcs]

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
        return self._counted("add", "update")

    @property
    def outcome(self) -> str:
        return f"{self._counted('added', 'updated')}."

    def _counted(self, add: str, update: str) -> str:
        deeds = [(add, self.additions), (update, self.updates)]
        (verb, count), *rest = [deed for deed in deeds if deed[1]] or deeds[:1]
        first = f"{verb.capitalize()} {count:,} NPC{pluralize(count)}"
        return ", ".join([first, *(f"{verb} {count:,}" for verb, count in rest)])


def _once_each(names: Iterable[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(name.casefold(), name)
    return list(spellings.values())
