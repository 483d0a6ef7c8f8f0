"""An NPC as it stands, in a spreadsheet's terms, and how a row differs from that."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Campaign
from cast.columns import COUNT, HEADINGS, HP, Vocabulary
from cast.lookup import all_npcs
from cast.models import Origin
from cast.rows import NpcRow
from characters import counters
from characters.models import Character
from checks.moves.move import Move, move_called
from rules.counters import Counter
from scenes.models import ScenePart
from web.fingerprints import fingerprint


@dataclass(eq=False)
class Standing:
    npc: Character
    vocabulary: Vocabulary
    scenes: dict[str, bool]
    """Whether it waits in the wings, by each of its scenes' names in folded case."""
    origin: Origin | None = None

    def counter(self, meaning: str) -> Counter:
        """Blank, if it has none such."""
        name = self.vocabulary.counters[meaning]
        names = (*HEADINGS[HP], name) if meaning == HP else (name,)
        return next(filter(None, (counters.find(self.npc, each) for each in names)), Counter(name))

    @cached_property
    def numbers(self) -> dict[str, int | None]:
        return {each: self._number(each) for each in self.vocabulary.numbers if each != COUNT}

    def is_in_scene_of(self, row: NpcRow) -> bool:
        return row.scene.casefold() in self.scenes if row.scene else not self.scenes

    def is_as_in(self, row: NpcRow) -> bool:
        return row.note in ("", self.npc.gm_note) and not any(self.changes(row))

    def changes(self, row: NpcRow) -> Iterator[str]:
        """What saving the row would do. A blank cell does nothing."""
        for meaning, number in row.numbers.items():
            if number != (was := self.numbers[meaning]):
                label = self.vocabulary.labels[meaning]
                yield f"{label} {number}" if was is None else f"{label} {was} → {number}"
        for scene in row.scenes:
            waits, is_to_wait = self.scenes.get(scene.casefold()), row.in_wings.get(scene)
            if waits is None:
                yield f"joins {scene}"
            elif is_to_wait not in (None, waits):
                yield f"{'waits in the wings of' if is_to_wait else 'starts on stage in'} {scene}"
        for name, ranks in row.skills.items():
            if ranks != self.npc.training.get(self.vocabulary.skills[name].key, 0):
                yield f"{name} {ranks}" if self.vocabulary.most_ranks > 1 else name
        for move in self.new_moves(row):
            yield f"{move.name} {move.effect.formula}" if move.effect else move.name
        if self.takes_note(row):
            yield "the note"

    def new_moves(self, row: NpcRow) -> Iterator[Move]:
        """The row's attacks that it lacks, or has in another way."""
        for attack in row.attacks:
            old = move_called(self.npc, attack.name)
            if (move := attack.onto(old, self.vocabulary)) != old:
                yield move

    def takes_note(self, row: NpcRow) -> bool:
        """Not if that would undo anything that the GM has written or struck out here."""
        note, brought = self.npc.gm_note, self.origin.note if self.origin else ""
        if row.note in ("", note):
            return False
        return fingerprint(note) == brought or (
            note in row.note and fingerprint(row.note) != brought
        )

    def keeps_own_note(self, row: NpcRow) -> bool:
        return row.note not in ("", self.npc.gm_note) and not self.takes_note(row)

    def _number(self, meaning: str) -> int | None:
        if meaning in self.vocabulary.counters:
            return self.counter(meaning).stated
        is_score = meaning in self.vocabulary.abilities
        number: int | None = (
            self.npc.scores.get(meaning) if is_score else getattr(self.npc, meaning)
        )
        return number


def standing_cast(campaign: Campaign, vocabulary: Vocabulary) -> list[Standing]:
    origins = {each.npc_id: each for each in Origin.objects.filter(npc__campaign=campaign)}
    scenes: dict[int, dict[str, bool]] = {}
    parts = ScenePart.objects.filter(scene__campaign=campaign)
    for npc_id, scene, in_wings in parts.values_list("npc", "scene__name", "in_wings"):
        scenes.setdefault(npc_id, {})[scene.casefold()] = in_wings
    return [
        Standing(npc, vocabulary, scenes.get(npc.pk, {}), origins.get(npc.pk))
        for npc in all_npcs(campaign)
    ]
