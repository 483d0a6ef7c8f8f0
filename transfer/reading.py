"""From bytes to typed rows. A long list stays on disk, and is decoded a few rows at a time."""

import codecs
import json
import mmap
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import IO, Any, Generic, TypeVar

import msgspec
from msgspec import Raw

from campaigns.files import BATCH_ROWS, FileList, every_list
from campaigns.systems import System
from transfer import limits, schema
from transfer.limits import spell_size
from transfer.misfits import fault_of
from transfer.values import check_values
from web.faults import Fault, require, within
from web.values import R, Row

T = TypeVar("T")

BATCH_BYTES = 200_000
MISPLACED = {
    schema.CAMPAIGN_FORMAT: "This is a whole campaign. Import it from the front page.",
    schema.CHARACTER_FORMAT: "This is one character. Import it on a campaign’s Characters page.",
    schema.ADVENTURE_FORMAT: "This is an adventure. Bring it in on a campaign’s Scenes page.",
}
NO_EXPORT = "This is not a Checkroom export."
SQLITE_HEADER = b"SQLite format 3\0"
NO_ROWS = Raw(b"[]")


class Preamble(msgspec.Struct):
    """All that every version of the format must share."""

    format: str = ""
    version: int | None = None


class RawRows(Generic[R]):
    """One list of a file, not yet decoded."""

    def __init__(self, outline: Any, of: FileList[R], game: System) -> None:
        self.name, self.kind = of.name, of.row_for(game)
        self.after_batch: Callable[[int], None] = lambda rows: None
        with within(of.name):
            self._raw = _split(getattr(outline, of.name), of.most)

    def __len__(self) -> int:
        return len(self._raw)

    def __iter__(self) -> Iterator[tuple[str, R]]:
        """Each row with its path."""
        for batch in self.batches():
            yield from batch

    def batches(self) -> Iterator[list[tuple[str, R]]]:
        batch: list[tuple[str, R]] = []
        size = 0
        for place, raw in enumerate(self._raw):
            path = f"{self.name}[{place}]"
            with within(path):
                batch.append((path, read_row(raw, self.kind)))
            size += len(raw)
            if len(batch) == BATCH_ROWS or size >= BATCH_BYTES or place == len(self) - 1:
                yield batch
                self.after_batch(len(batch))
                batch, size = [], 0


def read_campaign(file: IO[bytes]) -> Any:
    """The file's outline: `campaign` and each list, as raw JSON."""
    outline = _outline(("campaign", Raw), every_list())
    return _decode(_open(file, schema.CAMPAIGN_FORMAT, limits.CAMPAIGN_BYTES), outline)


def read_adventure(file: IO[bytes], lists: Iterable[FileList[Any]]) -> Any:
    """The file's outline: `system`, and each list as raw JSON."""
    outline = _outline(("system", str), lists)
    return _decode(_open(file, schema.ADVENTURE_FORMAT, limits.ADVENTURE_BYTES), outline)


def read_character(file: IO[bytes], kind: type[T]) -> T:
    return read_row(_open(file, schema.CHARACTER_FORMAT, limits.CHARACTER_BYTES), kind)


def read_row(raw: Raw | memoryview, kind: type[T]) -> T:
    if len(raw) > limits.ROW_BYTES:
        raise Fault("", f"is larger than the limit of {spell_size(limits.ROW_BYTES)}.")
    row = _decode(raw, kind)
    check_values(row)
    return row


def _outline(heading: tuple[str, type], lists: Iterable[FileList[Any]]) -> Any:
    fields: list[Any] = [("format", str), ("version", int), heading]
    fields += [(of.name, Raw) if of.is_required else (of.name, Raw, NO_ROWS) for of in lists]
    return msgspec.defstruct("Outline", fields, bases=(Row,), kw_only=True)


def _open(file: IO[bytes], wanted: str, most_bytes: int) -> memoryview:
    size = file.seek(0, os.SEEK_END)
    require(size <= most_bytes, "", f"The file is over the limit of {spell_size(most_bytes)}.")
    content = _as_utf8(file)
    # A spreadsheet that quotes its first cell would be taken for JSON of the wrong kind.
    require(bytes(content[:1]) != b'"', "", NO_EXPORT)
    heading = _decode(content, Preamble)
    if heading.format != wanted:
        raise Fault("", MISPLACED.get(heading.format, NO_EXPORT))
    if heading.version is None or heading.version < 1:
        raise Fault("", "The file’s version must be a whole number from 1 up.")
    if heading.version > schema.VERSION:
        raise Fault(
            "",
            f"A newer Checkroom wrote this file, in format version {heading.version}. This one "
            f"reads up to version {schema.VERSION}: upgrade it, then import again.",
        )
    return content


def _as_utf8(file: IO[bytes]) -> memoryview:
    """Takes the encodings that `json.loads` takes, without reading the file into memory."""
    file.seek(0)
    require(
        file.read(len(SQLITE_HEADER)) != SQLITE_HEADER,
        "",
        "This is a backup, not an export. The host can bring it back with the restore command.",
    )
    file.seek(0)
    text = codecs.EncodedFile(file, "utf-8", json.detect_encoding(file.read(4)))
    file.seek(0)
    with tempfile.TemporaryFile() as copy:
        try:
            shutil.copyfileobj(text, copy)
        except UnicodeError:
            raise Fault(
                "", "This is not a Checkroom export, or an editor did not save it as UTF-8."
            ) from None
        require(copy.tell(), "", "The file is empty.")
        copy.flush()
        return memoryview(mmap.mmap(copy.fileno(), 0, access=mmap.ACCESS_READ))


def _split(raw: Raw, most: int) -> list[Raw]:
    counter = count(1)

    class Counted(msgspec.Struct):
        """msgspec checks a list's length only after building it, which could fill the memory."""

        def __post_init__(self) -> None:
            if next(counter) > most:
                raise Fault("", f"has more than the limit of {most:,} rows.")

    _decode(raw, list[Counted])
    return _decode(raw, list[Raw])


def _decode(raw: Raw | memoryview, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(raw, type=kind)
    except msgspec.ValidationError as error:
        raise fault_of(error) from None
    except msgspec.DecodeError as error:
        problem = re.sub(r"byte (\d+)", lambda at: _spell_place(raw, int(at[1])), str(error))
        raise Fault("", f"The file is damaged, or not a Checkroom export. {problem}.") from None
    except RecursionError:
        raise Fault("", "The file is nested too deeply to be a Checkroom export.") from None


def _spell_place(raw: Raw | memoryview, offset: int) -> str:
    line = 1 + sum(1 for _ in re.finditer(b"\n", memoryview(raw)[:offset]))
    return f"line {line}, byte {offset}"
