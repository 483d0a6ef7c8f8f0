"""Whatever the GM brought, as tables. Its content tells its kind, since names of files lie."""

from codecs import BOM_UTF8
from contextlib import suppress
from io import StringIO

from cast import limits
from cast.columns import Header, Vocabulary
from cast.spreadsheets import delimited, markdown, workbooks
from cast.spreadsheets.tables import Table, TableLine, filled, table_of
from web.refusals import Refused

NO_HEADER = Header(False, 0, False, False, 0)


def read_tables(data: bytes, vocabulary: Vocabulary) -> list[Table]:
    """A workbook or a Markdown text may hold several. The likeliest cast comes first."""
    is_own = data.startswith(BOM_UTF8 + limits.OWN_START.encode())
    if len(data) > (limits.OWN_BYTES if is_own else limits.BYTES):
        raise Refused(limits.TOO_LARGE)
    if workbooks.is_workbook(data):
        tables = workbooks.tables(data)
    elif is_own:  # its notes may have any number of lines
        tables = [table_of("", delimited.split(_lines(_decoded(data)), ","), ",")]
    else:
        tables = _tables_in_text(_decoded(data), vocabulary)
    if not (tables := [table for table in tables if table.lines]):
        raise Refused("There are no rows in that.")

    def likelihood(table: Table) -> tuple[bool, ...]:
        header = vocabulary.find_header(table.lines) or NO_HEADER
        return header.has_name, not table.fault, header.meanings > 1

    return sorted(tables, key=likelihood, reverse=True)[: limits.TABLES]


def _decoded(data: bytes) -> str:
    # UTF-16 without its mark passes for UTF-8, but for its zeros.
    try:
        text = data.replace(b"\0", b"\xff").decode()
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
        raise Refused(
            f"Line {line} is not UTF-8 text. Save the file again as “CSV UTF-8” or as .xlsx, "
            "or copy its rows and paste them."
        ) from None
    return text.replace("\N{BYTE ORDER MARK}", "").removesuffix("\x1a")


def _lines(text: str) -> list[str]:
    return StringIO(text.rstrip("\r\n"), newline=None).readlines()


def _tables_in_text(text: str, vocabulary: Vocabulary) -> list[Table]:
    if len(lines := _lines(text)) > limits.LINES:
        raise Refused(limits.TOO_LONG)
    lines = markdown.without_fences(lines)
    # Under the right delimiter, the header has the most words that are known.
    starts = {each: _start(lines, each) for each in delimited.DELIMITERS}
    headers = {each: vocabulary.find_header(starts[each]) or NO_HEADER for each in starts}
    delimiter = max(headers, key=headers.__getitem__)
    if headers[delimiter] == NO_HEADER:
        delimiter = next((each for each in starts if _has_columns(starts[each])), "\t")
    may_be_markdown = delimiter == "|" or not headers[delimiter].has_several_cells
    if may_be_markdown and (tables := markdown.tables(lines)):
        return tables
    return [table_of("", delimited.split(lines, delimiter), delimiter.strip())]


def _start(lines: list[str], delimiter: str) -> list[TableLine]:
    start: list[TableLine] = []
    with suppress(Refused):  # under a wrong delimiter, right quoting looks wrong
        for line in filled(delimited.split(lines[: limits.ROWS], delimiter)):
            start.append(line)
            if len(start) > limits.ROWS_ABOVE_THE_HEADER:
                break
    return start


def _has_columns(start: list[TableLine]) -> bool:
    """In most rows: one name with a comma does not split a list of names."""
    return 2 * sum(len(line.cells) > 1 for line in start) > len(start)
