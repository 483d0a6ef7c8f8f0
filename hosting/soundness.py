"""Looks at the SQLite database before anything writes to it, and changes nothing."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from django.template.defaultfilters import pluralize

from hosting import backups, data_folder, restoring, sqlite_file
from hosting.shell import command_line, own_command

AFRESH = "To start afresh instead, rename the data folder or choose another with --data-dir."


class Unwritable(CommandError):
    """The database is there, and some or all of it may still be read."""


def require_writable() -> None:
    if connection.vendor != "sqlite":
        return
    files = sqlite_file.files_of(sqlite_file.live())
    if locked := [str(file) for file in files if data_folder.is_read_only(file)]:
        raise Unwritable(
            f"{locked[0]} is read-only, so nothing could be saved. Make it yours to write "
            "(on Windows, untick Read-only in its Properties): "
            + command_line("chmod", "u+w", *locked)
        )


def require_whole() -> None:
    if connection.vendor != "sqlite":
        return
    live = sqlite_file.live()
    # SQLite would take a missing or empty file for a new database, and wipe the WAL beside it.
    if data_folder.has_content(live) and _has_tables(live):
        return
    if data_folder.has_been_used(live.parent):
        state = "empty" if live.exists() else "missing"
        raise CommandError(
            f"{live} is {state}, though this folder has held a database. Nothing was changed. "
            f"If you moved it, put it back.\n{_way_back()}\n{AFRESH}"
        )


def _has_tables(live: Path) -> bool:
    """Raises if it is damaged."""
    # The last writer to close folds the WAL into the file. A reader leaves it be, but where there
    # is none it leaves an empty one behind.
    has_wal = live.with_name(f"{live.name}-wal").exists()
    try:
        with sqlite_file.reading(live) if has_wal else closing(sqlite3.connect(live)) as database:
            if sqlite_file.is_whole(database):
                return bool(database.execute("SELECT 1 FROM sqlite_master").fetchall())
    except sqlite3.Error as error:
        raise CommandError(
            f"{live} cannot be read ({error}). Check that its disk has room and that it is yours."
        ) from None
    raise Unwritable(f"{live} is damaged. Nothing was changed.\n{_way_back()}")


def _way_back() -> str:
    backup = restoring.newest_good()
    if backup is None:
        return (
            f"There is no good backup in {backups.folder()}. If you have one elsewhere, run:\n"
            f"  {own_command('restore', 'FILE')}"
        )
    count = sqlite_file.count_campaigns(backup)
    return (
        f"The newest good backup is of {backups.made_at(backup):%Y-%m-%d %H:%M} UTC and holds "
        f"{count} campaign{pluralize(count)}. To go back to it, run:\n"
        f"  {own_command('restore', backup)}"
    )
