from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from cast import limits
from web.refusals import Refused
from web.text import tidy

MOST_LINES = limits.ROWS_ABOVE_THE_HEADER + 1 + limits.ROWS


class Line(NamedTuple):
    number: int
    """As the spreadsheet shows it, so empty rows count."""
    cells: list[str]


class Table(NamedTuple):
    name: str
    lines: list[Line]
    """Only those with something in them."""
    delimiter: str = ""
    """What stood between the cells, if a cell could also hold it by mistake."""


def filled(lines: Iterable[Line]) -> Iterable[Line]:
    return (line for line in lines if tidy("".join(line.cells), 0))


def table_of(name: str, lines: Iterable[Line], delimiter: str = "") -> Table:
    kept = list(islice(filled(lines), MOST_LINES + 1))
    if len(kept) > MOST_LINES:
        raise Refused(limits.TOO_LONG)
    for number, cells in kept:
        if any(map(str.strip, cells[limits.COLUMNS :])):
            raise Refused(
                f"Row {number} has more than {limits.COLUMNS} columns. Delete those not needed."
            )
        cells[:] = [cell.replace("\0", "") for cell in cells[: limits.COLUMNS]]
    return Table(name, kept, delimiter)


def letter(column: int) -> str:
    """A spreadsheet's name for a column: A for 0, and AA for 26."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)
