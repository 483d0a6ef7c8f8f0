from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from cast import limits
from web.text import tidy

FIRST_LINES = limits.ROWS_ABOVE_THE_HEADER + 1
MOST_LINES = FIRST_LINES + limits.ROWS


class TableLine(NamedTuple):
    number: int
    """As the spreadsheet shows it, so empty rows count."""
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table(NamedTuple):
    name: str
    lines: list[TableLine]
    """Only those with something in them."""
    delimiter: str = ""
    """What stood between the cells, if a cell could also hold it by mistake."""
    fault: str = ""
    """The limit that it is past. Then it has only its first lines, which show what it is."""


def filled(lines: Iterable[TableLine]) -> Iterable[TableLine]:
    return (line for line in lines if tidy("".join(line.cells), 0))


def table_of(name: str, lines: Iterable[TableLine], delimiter: str = "", fault: str = "") -> Table:
    kept = list(islice(filled(lines), MOST_LINES + 1))
    if len(kept) > MOST_LINES:
        fault = limits.TOO_LONG
    for number, cells in kept:
        if not fault and any(map(str.strip, cells[limits.COLUMNS :])):
            fault = f"Row {number} has more than {limits.COLUMNS} columns. Delete those not needed."
        cells[:] = [cell.replace("\0", "") for cell in cells[: limits.COLUMNS]]
    return Table(name, kept[:FIRST_LINES] if fault else kept, delimiter, fault)


def letter(column: int) -> str:
    """A spreadsheet's name for a column: A for 0, and AA for 26."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)
