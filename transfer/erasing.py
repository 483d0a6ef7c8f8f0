"""SQLite keeps deleted text in its WAL and in the gaps of its pages. This gets rid of it.

A file marks the work as owed until it is done, so that neither a crash nor a busy moment loses it.
"""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

log = logging.getLogger(__name__)

QUICK_BYTES = 20_000_000
"""Nobody can roll while the file is rewritten. Up to this size, that is a fraction of a second."""
PATIENCE_SECONDS = 0.5


def owe() -> None:
    if connection.vendor == "sqlite":
        _mark().touch(mode=0o600)


def erase_if_owed(*, in_play: bool = True) -> None:
    if connection.vendor != "sqlite" or not _mark().exists():
        return
    may_rewrite = not in_play or _database().stat().st_size <= QUICK_BYTES
    try:
        with closing(sqlite3.connect(_database(), timeout=PATIENCE_SECONDS)) as database:
            database.execute("PRAGMA fullfsync=ON")
            if may_rewrite:
                _merge_indexes(database)
                database.execute("VACUUM")
            is_busy, _, _ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.OperationalError as error:
        log.warning("A deleted campaign's text will be erased from the disk later (%s).", error)
        return
    if may_rewrite and not is_busy:
        _mark().unlink(missing_ok=True)


def _merge_indexes(database: sqlite3.Connection) -> None:
    """A full-text index only marks its words as deleted, until it is merged."""
    indexes = database.execute("SELECT name FROM sqlite_master WHERE sql LIKE '% USING fts5(%'")
    with database:
        for (name,) in indexes.fetchall():
            database.execute(f"INSERT INTO {name}({name}) VALUES ('optimize')")


def _database() -> Path:
    return Path(connection.settings_dict["NAME"])


def _mark() -> Path:
    return _database().with_name("erasing-owed")
