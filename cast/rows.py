"""The NPCs that a table's rows describe."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from cast import cells
from cast.columns import ADDED_TO_NOTE, COUNT, LEFT_OUT, NAME, NOTE, SCENE
from cast.layout import Layout
from cast.spreadsheets.tables import Line
from web.text import numbered_names, tidy_lines


@dataclass
class Row:
    line: Line
    name: str = ""
    names: list[str] = field(default_factory=list)
    """One for each NPC that it stands for."""
    numbers: dict[str, int] = field(default_factory=dict)
    """By meaning. A blank cell gives none."""
    scenes: list[str] = field(default_factory=list)
    in_wings: dict[str, bool] = field(default_factory=dict)
    """By scene, where the cell says."""
    note: str = ""
    faults: list[str] = field(default_factory=list)
    """Each names a column and a cause. A row that has one is marked, and cannot be saved."""

    def cell(self, column: int) -> str:
        return self.line.cells[column] if column < len(self.line.cells) else ""

    @property
    def complaint(self) -> str:
        who = f" ({self.name})" if self.name else ""
        return f"Row {self.line.number}{who}, {'; '.join(self.faults)}."


def read_rows(layout: Layout) -> list[Row]:
    rows = [_read(line, layout) for line in layout.lines]
    _mark_spilled_cells(rows, layout)
    _mark_total(rows, layout)
    _number(rows)
    return rows


def _read(line: Line, layout: Layout) -> Row:
    row, notes, vocabulary = Row(line), [], layout.vocabulary
    for column, meaning in layout.meanings.items():
        if meaning == LEFT_OUT:
            continue
        cell = row.cell(column)
        try:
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
            elif meaning in (NOTE, ADDED_TO_NOTE):
                if text := tidy_lines(cells.text(cell), vocabulary.longest_note):
                    label = layout.headings.get(column) if meaning == ADDED_TO_NOTE else ""
                    notes.append((meaning != NOTE, f"{label}: {text}" if label else text))
            else:
                within, is_score = vocabulary.numbers[meaning], meaning in vocabulary.abilities
                if (value := cells.number(cell, within, is_score=is_score)) is not None:
                    row.numbers[meaning] = value
        except cells.BadCell as cause:
            row.faults.append(f"{layout.called(column)}: {cause}")
    row.note = "\n".join(dict.fromkeys(text for _, text in sorted(notes, key=lambda n: n[0])))
    if len(row.note) > vocabulary.longest_note:
        columns = " and ".join(map(layout.called, layout.columns(NOTE, ADDED_TO_NOTE)))
        most = vocabulary.longest_note
        row.faults.append(f"{columns}: {len(row.note):,} characters, and a note holds {most:,}")
    return row


def _mark_spilled_cells(rows: list[Row], layout: Layout) -> None:
    """A delimiter inside a cell that has no quotation marks shifts every cell after it."""
    width, delimiter = len(layout.headings), layout.table.delimiter
    if not (width and delimiter):
        return
    if len(rows) > 1:  # a column that every row has merely lacks a heading
        width = max(width, min(len(row.line.cells) for row in rows))
    for row in rows:
        spilled = (i for i in range(width, len(row.line.cells)) if row.cell(i).strip())
        if (column := next(spilled, None)) is not None and layout.meanings[column] == LEFT_OUT:
            row.faults.append(
                f"{layout.called(column)}: it is past the header’s end, so a “{delimiter}” "
                "may have split a cell. Put that cell in quotation marks, or add a heading"
            )


def _mark_total(rows: list[Row], layout: Layout) -> None:
    if len(rows) > 2 and rows[-1].name.casefold().rstrip("s:") in ("total", "grand total", "sum"):
        column = layout.called(layout.columns(NAME)[0])
        rows[-1].faults = [f"{column}: this looks like the sum of the rows above, not an NPC"]


def _number(rows: list[Row]) -> None:
    """By the file alone, whatever is ticked, so that the same file always means the same NPCs."""
    taken, met = {row.name.casefold() for row in rows}, set()
    spare: dict[str, Iterator[str]] = {}
    for row in rows:
        if not (name := row.name.casefold()):
            continue
        row.names = [] if name in met else [row.name]
        met.add(name)
        further = spare.setdefault(name, numbered_names(row.name, taken))
        row.names += islice(further, row.numbers.get(COUNT, 1) - len(row.names))
        taken.update(each.casefold() for each in row.names)
