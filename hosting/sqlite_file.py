"""The SQLite database as a file, looked at without Django."""

import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection

SIDE_FILES = ("", "-wal", "-shm")


class Damaged(sqlite3.DatabaseError):
    pass


def live() -> Path:
    return Path(connection.settings_dict["NAME"])


def files_of(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in SIDE_FILES]


def uri(file: Path, mode: str) -> str:
    """SQLite refuses the `file://server/…` of a network path, and takes `file:////server/…`."""
    return re.sub("^file://(?!/)", "file:////", file.resolve().as_uri()) + f"?mode={mode}"


def reading(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(uri(file, "ro"), uri=True, timeout=20))


def is_whole(database: sqlite3.Connection, table: str = "") -> bool:
    """All of it, or one table. Any other trouble, such as a lock or a failing disk, is raised."""
    database.text_factory = bytes  # a damaged file's text may not decode
    try:
        return database.execute(f"PRAGMA quick_check({table or 1})").fetchall() == [(b"ok",)]
    except UnicodeDecodeError:
        return False
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise
    finally:
        database.text_factory = str


def check(database: sqlite3.Connection, table: str = "") -> None:
    if not is_whole(database, table):
        raise Damaged("the database is damaged")


def is_damage(error: sqlite3.Error) -> bool:
    faults = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
    return isinstance(error, Damaged) or error.sqlite_errorname.startswith(faults)


def user_version(file: Path) -> int:
    """From its header, since SQLite may leave files beside one that it opens. 0 if it has none."""
    with suppress(OSError), file.open("rb") as opened:
        if (header := opened.read(64)).startswith(b"SQLite format 3\0"):
            return int.from_bytes(header[60:], signed=True)
    return 0


def count_campaigns(backup: Path) -> int:
    with reading(backup) as database:
        try:
            return int(database.execute("SELECT count(*) FROM campaigns_campaign").fetchone()[0])
        except sqlite3.OperationalError:  # it was never migrated
            return 0
