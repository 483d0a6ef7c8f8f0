"""A program of its own: a workbook on standard input, and its visible sheets as JSON on output.

Calamine lays out every cell between a sheet's corners, up to 100 million. So a file of 2 KB can ask
for 3 GB, and if it cannot have them it aborts the process, which must not be the server's.

The answer is null for a file that cannot be read. For one that is too large, the program fails.
Calamine tells of no merged cell in an .ods file, and of no formula, so those are found in the XML.
"""

import json
import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element, ParseError, iterparse, parse
from zipfile import BadZipFile, ZipFile, is_zipfile

from python_calamine import CalamineError, CalamineSheet, CellError, SheetVisibleEnum, load_workbook

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


@dataclass
class Marks:
    """Of one sheet. Rows and columns count from 0."""

    merged: list[tuple[int, int, int]] = field(default_factory=list)
    """The top, the column and the bottom of each cell that is merged down."""
    unsaved: list[tuple[int, int]] = field(default_factory=list)
    """The row and the column of each formula that has no value."""


def main(unsaved: str, first_lines: int, most_lines: int, most_bytes: int, memory: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    sheets = []
    try:
        for name, rows in _sheets(sys.stdin.buffer.read(), unsaved):
            filled = ((n, row) for n, row in enumerate(rows, 1) if row.count("") < len(row))
            lines = list(islice(filled, most_lines + 1))
            kept = lines[:first_lines] if len(lines) > most_lines else lines
            as_text = [(number, list(map(_text, row))) for number, row in kept]
            sheets.append((name, as_text, len(kept) < len(lines)))
        answer = json.dumps(sheets, ensure_ascii=False).encode()
    except (CalamineError, BadZipFile, ParseError) as error:
        if "limit exceeded" in str(error):
            raise
        answer = b"null"
    if len(answer) > most_bytes:
        sys.exit("The text's limit exceeded")
    sys.stdout.buffer.write(answer)


def _sheets(data: bytes, unsaved: str) -> Iterator[tuple[str, list[list[Any]]]]:
    book = load_workbook(BytesIO(data))
    parts = ZipFile(BytesIO(data)) if is_zipfile(BytesIO(data)) else ZipFile(BytesIO(), "w")
    is_ods = "content.xml" in parts.namelist()
    marked = _marks_in_ods(parts) if is_ods else _marks_in_xlsx(parts)
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
            marks = marked[about.name]
            for (top, left), (bottom, _) in () if is_ods else sheet.merged_cell_ranges:
                marks.merged.append((top, left, bottom))
            yield about.name, _cells(sheet, marks, unsaved)


def _cells(sheet: CalamineSheet, marks: Marks, unsaved: str) -> list[list[Any]]:
    """A cell that is merged down several rows stands in each of them."""
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for at, column in marks.unsaved:
        rows += ([] for _ in range(len(rows), at + 1))
        rows[at] += [""] * (column + 1 - len(rows[at]))
        rows[at][column] = unsaved
    for top, left, bottom in marks.merged:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _marks_in_ods(parts: ZipFile) -> dict[str, Marks]:
    def times(element: Element, what: str) -> int:
        return int(element.get(f"{TABLE}number-{what}", 1))

    found, marks, at = defaultdict[str, Marks](Marks), Marks(), 0
    for _, element in iterparse(parts.open("content.xml")):
        if element.tag == f"{TABLE}table":
            found[element.get(f"{TABLE}name", "")], marks, at = marks, Marks(), 0
        elif element.tag == f"{TABLE}table-row":
            column = 0
            for cell in element:
                if (rows := times(cell, "rows-spanned")) > 1:
                    marks.merged.append((at, column, at + rows - 1))
                if cell.get(f"{TABLE}formula") and not (
                    len(cell) or cell.get(f"{OFFICE}value-type")
                ):
                    marks.unsaved.append((at, column))
                column += times(cell, "columns-repeated")
            at += times(element, "rows-repeated")
            element.clear()
    return found


def _marks_in_xlsx(parts: ZipFile) -> dict[str, Marks]:
    found, links = defaultdict[str, Marks](Marks), "xl/_rels/workbook.xml.rels"
    if links not in parts.namelist():  # an older kind of workbook
        return found
    paths = {each.get("Id"): each.get("Target", "") for each in parse(parts.open(links)).iter()}
    for sheet in parse(parts.open("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next((value for name, value in sheet.items() if name.endswith("}id")), None)
        path = posixpath.join("/xl", paths.get(link, "")).lstrip("/")
        if path in parts.namelist() and re.search(rb"[<:]f[ >/]", xml := parts.read(path)):
            found[sheet.get("name", "")].unsaved += _unsaved_in_xlsx(xml)
    return found


def _unsaved_in_xlsx(xml: bytes) -> Iterator[tuple[int, int]]:
    """A formula whose result is an empty text has the type “str”."""
    for _, element in iterparse(BytesIO(xml)):
        if element.tag.endswith("}row"):
            for cell in element:
                has_value = cell.findtext("{*}v") or cell.get("t") in ("str", "inlineStr")
                place = re.fullmatch(r"([A-Z]{1,3})([0-9]+)", cell.get("r", ""))
                if place and cell.find("{*}f") is not None and not has_value:
                    letters = enumerate(reversed(place[1]))
                    column = sum((ord(letter) - ord("@")) * 26**power for power, letter in letters)
                    yield int(place[2]) - 1, column - 1
            element.clear()


def _text(cell: object) -> str:
    match cell:
        case CellError():
            return cell.value
        case float():  # to as many digits as a spreadsheet shows
            return f"{cell:.15g}"
    return str(cell)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
