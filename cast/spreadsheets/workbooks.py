"""The sheets of an .xlsx or .ods file."""

import logging
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec

from cast import limits
from cast.spreadsheets.tables import FIRST_LINES, MOST_LINES, Table, TableLine, table_of
from web.refusals import Refused

log = logging.getLogger(__name__)

UNSAVED = "#NO VALUE"
"""Stands for a formula whose result is not in the file."""
PROGRAM = Path(__file__).with_name("unpack.py")
SIGNS_OF_SIZE = (b"limit exceeded", b"memory allocation of", b"MemoryError")
"""What it says as it fails, if the cause is the workbook's size."""
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNREADABLE = (
    "That file is damaged, has a password, or is no spreadsheet. "
    "Save it again as .xlsx, .ods or .csv, with no password."
)
TOO_LARGE = (
    "That workbook unpacks to more than can be read here. "
    "Copy the cast’s rows into a new one, or paste them."
)
TOO_SLOW = (
    f"That workbook took more than {limits.UNPACKING_SECONDS} seconds to read. "
    "Try again, or paste the cast’s rows."
)
FAILED = "The reader of workbooks failed, and the host’s log says why. Paste the rows, or use .csv."


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def tables(data: bytes) -> list[Table]:
    if data.startswith(ZIP) and _stated_size(data) > limits.UNPACKED_BYTES:
        raise Refused(TOO_LARGE)
    sheets = msgspec.json.decode(
        _unpacked(data), type=list[tuple[str, list[TableLine], bool]] | None
    )
    if sheets is None:
        raise Refused(UNREADABLE)
    return [
        table_of(f"the sheet “{name}”", lines, fault=limits.TOO_LONG * is_too_long)
        for name, lines, is_too_long in sheets
    ]


def _stated_size(data: bytes) -> int:
    try:
        return sum(part.file_size for part in ZipFile(BytesIO(data)).infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        raise Refused(UNREADABLE) from None


def _unpacked(data: bytes) -> bytes:
    bounds = (FIRST_LINES, MOST_LINES, 2 * limits.BYTES, limits.UNPACKING_MEMORY)
    try:
        return subprocess.run(
            [sys.executable, "-P", PROGRAM, UNSAVED, *map(str, bounds)],
            input=data,
            capture_output=True,
            timeout=limits.UNPACKING_SECONDS,
            check=True,
        ).stdout
    except subprocess.TimeoutExpired:
        raise Refused(TOO_SLOW) from None
    except subprocess.CalledProcessError as error:
        if any(sign in error.stderr for sign in SIGNS_OF_SIZE):
            raise Refused(TOO_LARGE) from None
        log.error("%s\n%s", error, error.stderr.decode(errors="replace"))
    except OSError:
        log.exception("The reader of workbooks could not be started.")
    raise Refused(FAILED)
