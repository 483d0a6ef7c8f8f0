"""The SQLite database as a file, looked at without Django."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

SIDE_FILES = ("", "-wal", "-shm")


def live() -> Path:
    return Path(connection.settings_dict["NAME"])


def files_of(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in SIDE_FILES]


def uri(file: Path, mode: str) -> str:
    """SQLite refuses the `file://server/…` of a network path, and takes `file:////server/…`."""
    return re.sub("^file://(?!/)", "file:////", file.resolve().as_uri()) + f"?mode={mode}"


def reading(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(uri(file, "ro"), uri=True, timeout=20))


def is_whole(database: sqlite3.Connection) -> bool:
    """Any other trouble, such as a lock or a failing disk, is raised."""
    database.text_factory = bytes  # a damaged file's text may not decode
    try:
        return database.execute("PRAGMA quick_check(1)").fetchall() == [(b"ok",)]
    except UnicodeDecodeError:
        return False
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            return False
        raise
    finally:
        database.text_factory = str


def check(database: sqlite3.Connection) -> None:
    if not is_whole(database):
        raise sqlite3.DatabaseError("the database is damaged")


def count_campaigns(backup: Path) -> int:
    with reading(backup) as database:
        try:
            return int(database.execute("SELECT count(*) FROM campaigns_campaign").fetchone()[0])
        except sqlite3.OperationalError:  # it was never migrated
            return 0
