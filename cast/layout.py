"""How a table is read: where its rows begin, and what each column means."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from cast import limits
from cast.columns import LEFT_OUT, LONGEST_HEADING, NAME, REPEATABLE, Vocabulary
from cast.spreadsheets.tables import Line, Table, letter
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

    @classmethod
    def as_read(cls, table: Table, vocabulary: Vocabulary) -> Self:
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
        cells = self.table.lines[self.start].cells if self.has_header else []
        return {column: tidy(cell[:LONGEST_HEADING]) for column, cell in enumerate(cells)}

    @cached_property
    def lines(self) -> list[Line]:
        """Those that stand for NPCs. A long list may repeat its header."""
        first, *rest = self.table.lines[self.start :]
        if not self.has_header:
            return [first, *rest]
        return [line for line in rest if line.cells != first.cells]

    @property
    def title(self) -> str:
        above = self.table.lines[: self.start]
        return tidy(" ".join(cell[:LONGEST_HEADING] for line in above for cell in line.cells))

    def called(self, column: int) -> str:
        return self.headings.get(column) or f"Column {letter(column)}"

    def columns(self, *meanings: str) -> list[int]:
        return [column for column, meaning in self.meanings.items() if meaning in meanings]

    def fault(self) -> str:
        """Why no row can be read."""
        if not self.columns(NAME):
            return "No column holds the names. Choose Name above one of them."
        for meaning, label in self.vocabulary.labels.items():
            if meaning not in REPEATABLE and len(columns := self.columns(meaning)) > 1:
                both = " and ".join(map(self.called, columns))
                return f"{both} are each read as {label}. Leave all but one out."
        return "" if self.lines else "There are no rows under the header."

    def _by_heading(self) -> dict[int, str]:
        """Of rivals, the exact heading wins, then one with something under it, then the first."""
        used = {i for line in self.lines for i, cell in enumerate(line.cells) if cell.strip()}
        matches = [
            (match.rank, column not in used, column, match.meaning)
            for column, heading in self.headings.items()
            if (match := self.vocabulary.match(heading))
        ]
        meanings: dict[int, str] = {}
        for *_, column, meaning in sorted(matches):
            if meaning in REPEATABLE or meaning not in meanings.values():
                meanings[column] = meaning
        return meanings
