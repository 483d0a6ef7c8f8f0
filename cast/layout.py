"""How a table is read: where its rows begin, and what each column means."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Self

from cast import cells, limits
from cast.columns import (
    ATTACK,
    LEFT_OUT,
    LONGEST_HEADING,
    NAME,
    OF_A_MOVE,
    REPEATABLE,
    TO_HIT,
    Vocabulary,
)
from cast.spreadsheets.tables import Table, TableLine, letter
from web.refusals import Refused
from web.text import tidy


@dataclass(frozen=True)
class Layout:
    table: Table
    vocabulary: Vocabulary
    start: int
    """How many lines, such as a title, stand above the header."""
    has_header: bool
    meanings: dict[int, str]
    """By column, for each that holds anything."""
    mended: dict[tuple[int, int], str] = field(default_factory=dict)
    """What the GM has typed over cells, by line number and column."""
    scores_are_meant: bool = False
    """The GM's answer, if they look like modifiers."""

    @classmethod
    def as_read(cls, table: Table, vocabulary: Vocabulary) -> Self:
        if table.fault:
            raise Refused(table.fault)
        header = vocabulary.find_header(table.lines)
        start = header.lines_above if header else 0
        used = {i for line in table.lines[start:] for i, c in enumerate(line.cells) if c.strip()}
        layout = cls(table, vocabulary, start, bool(header), dict.fromkeys(sorted(used), LEFT_OUT))
        if len(layout.lines) > limits.ROWS:
            raise Refused(limits.TOO_LONG)
        layout.meanings.update(layout._by_heading() if header else {min(used): NAME})
        return layout

    @cached_property
    def headings(self) -> dict[int, str]:
        header = self.table.lines[self.start].cells if self.has_header else []
        return {column: tidy(cell[:LONGEST_HEADING]) for column, cell in enumerate(header)}

    @cached_property
    def lines(self) -> list[TableLine]:
        """Those that stand for NPCs. A long list may repeat its header."""
        first, *rest = self.table.lines[self.start :]
        lines = (
            [ln for ln in rest if ln.cells != first.cells] if self.has_header else [first, *rest]
        )
        by_number = {line.number: line for line in lines}
        for (number, column), typed in self.mended.items():
            if line := by_number.get(number):
                mended = [line.cell(each) for each in range(max(column + 1, len(line.cells)))]
                mended[column] = typed
                by_number[number] = TableLine(number, mended)
        return list(by_number.values())

    @cached_property
    def may_hold_modifiers(self) -> bool:
        """A spreadsheet turns +3 into 3, so only the scores as a whole can show it."""
        columns = self.columns(*self.vocabulary.abilities)
        signs = [cells.may_be_modifier(line.cell(c)) for line in self.lines for c in columns]
        return signs.count(True) > signs.count(False)

    @property
    def title(self) -> str:
        above = self.table.lines[: self.start]
        return tidy(" ".join(cell[:LONGEST_HEADING] for line in above for cell in line.cells))

    def called(self, column: int) -> str:
        return self.headings.get(column) or f"Column {letter(column)}"

    def columns(self, *meanings: str) -> list[int]:
        return [column for column, meaning in self.meanings.items() if meaning in meanings]

    @cached_property
    def attack_columns(self) -> dict[tuple[int, int], dict[str, int]]:
        """Each move's: by the number in their headings, and then by their order."""
        pairs: dict[tuple[int, int], dict[str, int]] = {}
        for column in self.columns(*OF_A_MOVE):
            digits, meaning = (
                re.search(r"\d+", self.headings.get(column, "")),
                self.meanings[column],
            )
            places = ((int(digits[0]) if digits else 1, repeat) for repeat in count())
            place = next(each for each in places if meaning not in pairs.get(each, ()))
            pairs.setdefault(place, {})[meaning] = column
        return dict(sorted(pairs.items()))

    def fault(self) -> str:
        """Why no row can be read."""
        if not self.columns(NAME):
            return "No column holds the names. Choose Name above one of them."
        for meaning, label in self.vocabulary.labels.items():
            if meaning not in REPEATABLE and len(columns := self.columns(meaning)) > 1:
                both = " and ".join(map(self.called, columns))
                return f"{both} are each read as {label}. Leave all but one out."
        if self.may_hold_modifiers and not self.scores_are_meant:
            return limits.MODIFIERS
        return "" if self.lines else "There are no rows under the header."

    def _by_heading(self) -> dict[int, str]:
        """Of rivals, the exact heading wins, then one with something under it, then the first."""
        used = {i for line in self.lines for i, cell in enumerate(line.cells) if cell.strip()}
        matches = [
            (match.rank, column not in used, column, match.meaning)
            for column, heading in self.headings.items()
            if (match := self.vocabulary.match(heading))
            and not (match.meaning in (ATTACK, TO_HIT) and self._holds_bonuses(column))
        ]
        meanings: dict[int, str] = {}
        for *_, column, meaning in sorted(matches):
            if meaning in REPEATABLE or meaning not in meanings.values():
                meanings[column] = meaning
        return meanings

    def _holds_bonuses(self, column: int) -> bool:
        """Other games head a bonus such as +4 with Attack or To hit. No move can be made of it."""
        return {cells.is_bonus(line.cell(column)) for line in self.lines} - {None} == {True}
