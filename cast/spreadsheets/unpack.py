"""A program of its own: a workbook on standard input, and its visible sheets as JSON on output.

Calamine lays out every cell between a sheet's corners, up to 100 million. So a file of 2 KB can ask
for 3 GB, and if it cannot have them it aborts the process, which must not be the server's.

The answer is null for a file that cannot be read. For one that is too large, the program fails.
"""

import json
import sys
from io import BytesIO
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CellError, SheetVisibleEnum, load_workbook


def main(most_lines: int, most_bytes: int, most_memory: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most_memory, most_memory))
    try:
        answer = json.dumps(_sheets(sys.stdin.buffer.read(), most_lines), ensure_ascii=False)
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise
        answer = "null"
    if len(encoded := answer.encode()) > most_bytes:
        sys.exit(1)
    sys.stdout.buffer.write(encoded)


def _sheets(data: bytes, most_lines: int) -> list[Any]:
    book = load_workbook(BytesIO(data))
    has_merges = b"content.xml" not in data  # Calamine reads none from an .ods file
    found = []
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=has_merges)
            rows = enumerate(_cells(sheet, has_merges), 1)
            lines = (
                (number, list(map(_text, row))) for number, row in rows if row.count("") < len(row)
            )
            found.append((about.name, list(islice(lines, most_lines))))
    return found


def _cells(sheet: CalamineSheet, has_merges: bool) -> list[list[Any]]:
    """A cell that is merged down several rows stands in each of them."""
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _text(cell: object) -> str:
    match cell:
        case CellError():
            return cell.value
        case float() if cell.is_integer():
            return str(int(cell))
    return str(cell)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
