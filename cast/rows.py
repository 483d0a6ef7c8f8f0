"""The NPCs that a table's rows describe."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from campaigns.limits import MOVES
from cast import attacks, cells
from cast.attacks import Attack
from cast.columns import (
    ADDED_TO_NOTE,
    ATTACK,
    COUNT,
    DAMAGE,
    LEFT_OUT,
    NAME,
    NOTE,
    OF_A_MOVE,
    SCENE,
    SKILLS,
    TO_HIT,
)
from cast.layout import Layout
from cast.spreadsheets.tables import TableLine
from cast.training import read_skills
from web.fingerprints import fingerprint
from web.text import tidy_lines


@dataclass(eq=False)
class NpcRow:
    line: TableLine
    name: str = ""
    count: int = 1
    order: int = 0
    """How many rows above it have its name and its scene."""
    numbers: dict[str, int] = field(default_factory=dict)
    """By meaning. A blank cell gives none."""
    scenes: list[str] = field(default_factory=list)
    in_wings: dict[str, bool] = field(default_factory=dict)
    """By scene, where the cell says."""
    note: str = ""
    attacks: list[Attack] = field(default_factory=list)
    skills: dict[str, int] = field(default_factory=dict)
    """Ranks, by name."""
    unknown_skills: list[str] = field(default_factory=list)
    faults: dict[int, str] = field(default_factory=dict)
    """By column, which each names with the cause. A row with one is marked, and cannot be saved."""

    @property
    def scene(self) -> str:
        return self.scenes[0] if self.scenes else ""

    @cached_property
    def content(self) -> str:
        numbers, wings = sorted(self.numbers.items()), sorted(self.in_wings.items())
        arms = self.attacks, sorted(self.skills.items())
        return fingerprint(self.count, numbers, self.scenes, wings, self.note, arms)

    @property
    def complaint(self) -> str:
        who = f" ({self.name})" if self.name else ""
        return f"Row {self.line.number}{who}, {'; '.join(self.faults.values())}."


def read_rows(layout: Layout) -> list[NpcRow]:
    rows = [_read(line, layout) for line in layout.lines]
    _mark_spilled_cells(rows, layout)
    _mark_total(rows, layout)
    above = Counter[tuple[str, str]]()
    for row in rows:
        row.order = above[known_as := (row.name.casefold(), row.scene.casefold())]
        above[known_as] += 1
    return rows


def unknown_skills(rows: list[NpcRow]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row.unknown_skills))


def _read(line: TableLine, layout: Layout) -> NpcRow:
    row, notes, vocabulary = NpcRow(line), [], layout.vocabulary
    for column, meaning in layout.meanings.items():
        if meaning in (LEFT_OUT, *OF_A_MOVE):
            continue
        cell = line.cell(column)
        with _marking(row, column, layout):
            if meaning == NAME:
                if not (name := cells.name(cell)):
                    raise cells.BadCell("it is empty, and an NPC needs a name")
                row.name = name
            elif meaning == SCENE:
                scene, in_wings = cells.scene(cell)
                if scene and scene not in row.scenes:
                    row.scenes.append(scene)
                if in_wings is not None:
                    row.in_wings[scene] = in_wings
            elif meaning == SKILLS:
                found, unknown = read_skills(cell, vocabulary)
                row.skills |= found
                row.unknown_skills += unknown
            elif meaning in (NOTE, ADDED_TO_NOTE):
                if text := tidy_lines(cells.text(cell), vocabulary.longest_note):
                    label = layout.headings.get(column) if meaning == ADDED_TO_NOTE else ""
                    notes.append((meaning != NOTE, f"{label}: {text}" if label else text))
            else:
                within, is_score = vocabulary.numbers[meaning], meaning in vocabulary.abilities
                value = cells.number(cell, within, is_score=is_score)
                is_maximum = meaning in vocabulary.counters and not vocabulary.is_number(meaning)
                if value or (value == 0 and not is_maximum):
                    row.numbers[meaning] = value
    _read_attacks(row, layout)
    row.count = row.numbers.pop(COUNT, 1)
    row.note = "\n".join(dict.fromkeys(text for _, text in sorted(notes, key=lambda n: n[0])))
    if len(row.note) > vocabulary.longest_note:
        columns, most = layout.columns(NOTE, ADDED_TO_NOTE), vocabulary.longest_note
        called = " and ".join(map(layout.called, columns))
        longest = max(columns, key=lambda column: len(line.cell(column)))
        row.faults[longest] = f"{called}: {len(row.note):,} characters, and a note holds {most:,}"
    return row


def _read_attacks(row: NpcRow, layout: Layout) -> None:
    vocabulary, by_name = layout.vocabulary, dict[str, Attack]()
    for number, columns in enumerate(layout.attack_columns.values(), 1):
        name = ability = to_hit = damage = ""
        if ATTACK in columns:
            with _marking(row, columns[ATTACK], layout):
                name, ability = attacks.name_and_ability(row.line.cell(columns[ATTACK]), vocabulary)
        if TO_HIT in columns:
            with _marking(row, columns[TO_HIT], layout):
                to_hit = attacks.to_hit(row.line.cell(columns[TO_HIT]))
        if DAMAGE in columns:
            with _marking(row, columns[DAMAGE], layout):
                damage = attacks.damage(row.line.cell(columns[DAMAGE]))
        if not (name or to_hit or damage) or row.faults.keys() & columns.values():
            continue
        attack = Attack(name or attacks.unnamed(number), ability, damage, to_hit)
        with _marking(row, columns[ATTACK if name else DAMAGE if damage else TO_HIT], layout):
            if not (damage or to_hit or vocabulary.attacks):
                raise cells.BadCell(f"{name} needs its damage, in a column headed Damage")
            if by_name.setdefault(attack.name.casefold(), attack) != attack:
                raise cells.BadCell(f"there are two attacks called {attack.name}")
            if len(by_name) > MOVES:
                raise cells.BadCell(f"an NPC keeps at most {MOVES} moves")
    row.attacks = list(by_name.values())


@contextmanager
def _marking(row: NpcRow, column: int, layout: Layout) -> Iterator[None]:
    try:
        yield
    except cells.BadCell as cause:
        row.faults[column] = f"{layout.called(column)}: {cause}"


def _mark_spilled_cells(rows: list[NpcRow], layout: Layout) -> None:
    """A delimiter inside a cell that has no quotation marks shifts every cell after it."""
    width, delimiter = len(layout.headings), layout.table.delimiter
    if not (width and delimiter):
        return
    if len(rows) > 1:  # a column that every row has merely lacks a heading
        width = max(width, min(len(row.line.cells) for row in rows))
    for row in rows:
        spilled = (i for i in range(width, len(row.line.cells)) if row.line.cell(i).strip())
        if (column := next(spilled, None)) is not None and layout.meanings[column] == LEFT_OUT:
            row.faults[column] = (
                f"{layout.called(column)}: it is past the header’s end, so a “{delimiter}” "
                "may have split a cell. Put that cell in quotation marks, or add a heading"
            )


def _mark_total(rows: list[NpcRow], layout: Layout) -> None:
    if len(rows) > 2 and rows[-1].name.casefold().rstrip("s:") in ("total", "grand total", "sum"):
        column = layout.columns(NAME)[0]
        cause = "this looks like the sum of the rows above, not an NPC"
        rows[-1].faults = {column: f"{layout.called(column)}: {cause}"}
