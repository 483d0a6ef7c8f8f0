"""Users' text in a CSV file stays text: no spreadsheet runs it as a formula."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

# Where Excel's list separator is a semicolon, a cell can begin after one, quoted or not.
_FIRST = r"""(?=['\s]*[-=+@－＝＋＠]|'*[\t\r])"""
_LATER = r"""(?='*"*[-=+@－＝＋＠])"""
FORMULA = re.compile(rf"^{_FIRST}|(?<=[;\t\r\n]){_LATER}")
GUARD = re.compile(rf"^'{_FIRST}|(?<=[;\t\r\n])'{_LATER}")


def inert(cell: object) -> object:
    return FORMULA.sub("'", cell) if cell and isinstance(cell, str) else cell


def as_typed(cell: str) -> str:
    """Undoes `inert`."""
    return GUARD.sub("", cell)


def write_rows(file: TextIO, rows: Iterable[Iterable[object]]) -> None:
    file.write("\N{BYTE ORDER MARK}")  # without it, Excel does not read UTF-8
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(inert, row) for row in rows)
