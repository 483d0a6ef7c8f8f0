"""What the GM is shown of a roster before it is saved."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from cast.columns import (
    ADDED_TO_NOTE,
    COUNT,
    LEFT_OUT,
    NAME,
    NOTE,
    OF_A_MOVE,
    SCENE,
    SKILLS,
)
from cast.layout import Layout
from cast.plan import Plan
from cast.rows import NpcRow, read_rows, unknown_skills
from cast.spreadsheets.tables import letter
from web.text import listed

SHOWN_LENGTH = 40
SAMPLE_ROWS = 30
"""Past these, a long roster shows only the columns that are read."""
ROWS_TO_MEND = 30
"""Past these, a marked row has fields only once it is opened."""
NPCS_NAMED = 6


class ColumnHeading(NamedTuple):
    column: int
    called: str
    meaning: str
    label: str
    origin: str
    """The file's own heading, where the label does not say it."""


class Field(NamedTuple):
    """A cell that can be typed over."""

    name: str
    label: str
    typed: str
    is_long: bool


class ShownRow(NamedTuple):
    number: int
    name: str
    is_ticked: bool
    is_marked: bool
    cells: SafeString
    remarks: list[str]
    is_opened: bool
    fields: list[Field]


@dataclass(frozen=True)
class ImportPreview:
    campaign: Campaign
    layout: Layout
    order: list[int]
    """Of the columns on the page. It stays as they were first read, so that no control moves."""
    unticked: Collection[int] = ()
    opened: Collection[int] = ()
    """The rows whose every cell the GM has asked to mend."""

    @cached_property
    def rows(self) -> list[NpcRow]:
        return read_rows(self.layout)

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.campaign, self.rows, [row for row in self.rows if self._is_ticked(row)])

    @cached_property
    def fault(self) -> str:
        return self.layout.fault() or self.plan.fault()

    @property
    def tickable(self) -> str:
        return " ".join(str(row.line.number) for row in self.rows if not row.faults)

    @property
    def left_out(self) -> list[str]:
        return list(map(self.layout.called, self.layout.columns(LEFT_OUT)))

    @property
    def unknown_skills(self) -> list[str]:
        return unknown_skills(self.rows)

    @property
    def marked(self) -> int:
        return sum(bool(row.faults) for row in self.rows)

    @cached_property
    def choices(self) -> list[tuple[str, str]]:
        labels = self.layout.vocabulary.labels
        return [*labels.items(), (ADDED_TO_NOTE, "Add to the note"), (LEFT_OUT, "Leave out")]

    def headings(self) -> Iterator[ColumnHeading]:
        layout, vocabulary = self.layout, self.layout.vocabulary
        for column in self.order:
            meaning, heading = layout.meanings[column], layout.headings.get(column, "")
            if meaning in vocabulary.labels:
                label = (
                    meaning[:3] if meaning in vocabulary.abilities else vocabulary.labels[meaning]
                )
                origin = f"from {heading}" if vocabulary.is_other_name(heading, meaning) else ""
            else:
                label = heading or letter(column)
                origin = "left out" if meaning == LEFT_OUT else "to the note"
            yield ColumnHeading(column, layout.called(column), meaning, label, origin)

    def shown_rows(self) -> Iterator[ShownRow]:
        first, *others = self.order
        read = [at for at, column in enumerate(others, 1) if self.layout.meanings[column]]
        party = {
            name.casefold()
            for name in self.campaign.characters.party().values_list("name", flat=True)
        }
        to_mend = set([row for row in self.rows if row.faults][:ROWS_TO_MEND])
        for at, row in enumerate(self.rows):
            columns = others if at < SAMPLE_ROWS else others[: max(read, default=0)]
            cells = format_html_join("", "<td>{}</td>", ([self._cell(row, c)] for c in columns))
            yield ShownRow(
                number=row.line.number,
                name=self._cell(row, first) or f"Row {row.line.number}",
                is_ticked=self._is_ticked(row),
                is_marked=bool(row.faults),
                cells=cells,
                remarks=list(row.faults.values() or self._remarks(row, party)),
                is_opened=row.line.number in self.opened,
                fields=list(self._fields(row, row.faults if row in to_mend else ())),
            )

    def _fields(self, row: NpcRow, faulty: Collection[int]) -> Iterator[Field]:
        """Once drawn, a field is sent with each redraw, and so stays."""
        layout, number = self.layout, row.line.number
        for column in self.order:
            meaning = layout.meanings[column]
            is_asked_for = number in self.opened and (meaning or column in row.faults)
            if is_asked_for or column in faulty or (number, column) in layout.mended:
                is_long = meaning in (NOTE, ADDED_TO_NOTE)
                typed = (
                    row.line.cell(column) if is_long else " ".join(row.line.cell(column).split())
                )
                yield Field(f"cell-{number}-{column}", layout.called(column), typed, is_long)

    def _is_ticked(self, row: NpcRow) -> bool:
        return not row.faults and row.line.number not in self.unticked

    def _cell(self, row: NpcRow, column: int) -> str:
        meaning = self.layout.meanings[column]
        if meaning == NAME and row.name:
            return f"{row.name} ×{row.count}" if row.count > 1 else row.name
        if meaning in row.numbers:
            return str(row.numbers[meaning])
        text = " ".join(row.line.cell(column)[: 2 * SHOWN_LENGTH].split())
        return text if len(text) <= SHOWN_LENGTH else f"{text[:SHOWN_LENGTH]}…"

    def _remarks(self, row: NpcRow, party: set[str]) -> Iterator[str]:
        known, alike = self.plan.known[row], dict[str, list[str]]()
        for each in known:
            alike.setdefault(", ".join(each.changes(row)), []).append(each.npc.name)
        for changes, names in alike.items():
            yield (
                f"updates {_some(names)}: {changes}" if changes else f"no change to {_some(names)}"
            )
        if names := [each.npc.name for each in known if each.keeps_own_note(row)]:
            yield f"your own note on {_some(names)} stays"
        added = [npc.name for npc in self.plan.newcomers.get(row, ())]
        if added and (known or added[0] != row.name):
            yield f"adds {_some(added)}"
        if not known and row.name.casefold() in party:
            yield "a new NPC, though one of the party has this name"


def _some(names: list[str]) -> str:
    more = len(names[NPCS_NAMED:])
    return listed([*names[:NPCS_NAMED], *[f"{more} more"] * bool(more)])


def column_order(layout: Layout) -> list[int]:
    """The name, then what is short, then the note, then what is left out."""
    places = {NAME: 0, SCENE: 2, COUNT: 3, SKILLS: 5, NOTE: 6, LEFT_OUT: 7}
    places |= dict.fromkeys(OF_A_MOVE, 4)
    return sorted(layout.meanings, key=lambda column: places.get(layout.meanings[column], 1))
