"""The sheets of an .xlsx or .ods file."""

import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec

from cast import limits
from cast.spreadsheets.tables import MOST_LINES, Line, Table, table_of
from web.refusals import Refused

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNREADABLE = (
    "That file is damaged, has a password, or is no spreadsheet. "
    "Save it again as .xlsx, .ods or .csv, with no password."
)
TOO_LARGE = (
    "That workbook unpacks to more than can be read here. "
    "Copy the cast’s rows into a new one, or paste them."
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def tables(data: bytes) -> list[Table]:
    if data.startswith(ZIP) and _stated_size(data) > limits.UNPACKED_BYTES:
        raise Refused(TOO_LARGE)
    sheets = msgspec.json.decode(_unpacked(data), type=list[tuple[str, list[Line]]] | None)
    if sheets is None:
        raise Refused(UNREADABLE)
    return [table_of(f"the sheet “{name}”", lines) for name, lines in sheets]


def _stated_size(data: bytes) -> int:
    try:
        return sum(part.file_size for part in ZipFile(BytesIO(data)).infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        raise Refused(UNREADABLE) from None


def _unpacked(data: bytes) -> bytes:
    program = Path(__file__).with_name("unpack.py")
    bounds = (MOST_LINES + 1, 2 * limits.BYTES, limits.UNPACKING_MEMORY)
    try:
        return subprocess.run(
            [sys.executable, "-P", program, *map(str, bounds)],
            input=data,
            capture_output=True,
            timeout=limits.UNPACKING_SECONDS,
            check=True,
        ).stdout
    except subprocess.SubprocessError:
        raise Refused(TOO_LARGE) from None
