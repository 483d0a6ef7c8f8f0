"""Cells with commas, semicolons, tabs or bars between them."""

import csv
from collections.abc import Iterator, Sequence

from cast.spreadsheets.tables import TableLine, letter
from web.refusals import Refused

DELIMITERS = "\t,;|"


def split(lines: Sequence[str], delimiter: str) -> Iterator[TableLine]:
    """Strictly, since a lenient reader lets one open quotation mark swallow the rows after it."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    while (start := reader.line_num) < len(lines):
        number += 1
        try:
            yield TableLine(number, next(reader))
        except csv.Error:
            yield TableLine(
                number, _loosely_quoted(lines[start : reader.line_num], delimiter, number)
            )


def _loosely_quoted(record: Sequence[str], delimiter: str, number: int) -> list[str]:
    """A row that goes on after a closing quotation mark, as with a nickname or a stray space."""
    try:
        cells = next(csv.reader(record[:1], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise Refused(f"Row {number} has a cell that is far too long.") from None
    if len(record) > 1 or record[0].count('"') % 2:
        raise Refused(
            f"Row {number}, column {letter(len(cells) - 1)}: a quotation mark opens the cell, "
            "and none ends it. Add the second, or remove the first."
        )
    as_typed = [cell.strip() for cell in record[0].split(delimiter)]
    if len(as_typed) != len(cells):
        return cells
    return [
        cell if typed.startswith('"') and typed.endswith('"') else typed
        for cell, typed in zip(cells, as_typed, strict=True)
    ]
