"""Putting a backup in the database's place."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hosting import backups, data_folder, serving_lock, sqlite_file
from hosting.upgrading import unknown_migrations
from web.refusals import Refused


def restore(backup: Path) -> Path | None:
    """Puts a backup in the database's place. Returns the folder that keeps what it replaced."""
    backups.require_sqlite("Restore it with pg_restore.")
    live = sqlite_file.live()
    backup.stat()  # so that a missing one is called missing
    if live.exists() and backup.samefile(live):
        raise Refused(f"{backup} is the database itself. Name a backup.")
    with serving_lock.alone(), TemporaryDirectory(dir=live.parent) as scratch:
        draft = Path(scratch) / live.name
        draft.touch(mode=0o600)
        _copy_checked(backup, draft)
        if data_folder.has_content(live):  # opening an empty one would wipe the WAL beside it
            _require_unused(live)
        kept = _set_aside(live)
        draft.replace(live)
    return kept


def newest_good() -> Path | None:
    """The latest that `restore` would accept."""
    for backup in backups.listed():
        with suppress(sqlite3.Error), sqlite_file.reading(backup) as database:
            if not unknown_migrations(_vet(database)):
                return backup
    return None


def _copy_checked(backup: Path, draft: Path) -> None:
    try:
        with sqlite_file.reading(backup) as source, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA fullfsync=ON")
            source.backup(copy)
            applied = _vet(copy)
    except sqlite3.Error as error:
        raise Refused(
            f"{backup} is not a whole Checkroom backup ({error}). Nothing was changed."
        ) from None
    if unknown_migrations(applied):
        raise Refused(f"A newer Checkroom made {backup}. Upgrade this one, then restore it.")


def _vet(database: sqlite3.Connection) -> set[tuple[str, str]]:
    """Raises unless it is whole and Checkroom's. Returns the migrations that it has had."""
    sqlite_file.check(database)
    database.execute("SELECT 1 FROM campaigns_campaign")
    return set(database.execute("SELECT app, name FROM django_migrations"))


def _require_unused(live: Path) -> None:
    """By an import, say. In WAL mode even an idle connection holds a lock that stops this."""
    with closing(sqlite3.connect(live, timeout=0)) as database:
        try:
            database.execute("PRAGMA locking_mode=EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            # Any other error means that it is damaged, which is what restoring is for.
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise Refused("The database is in use. Restore when that has ended.") from None


def _set_aside(live: Path) -> Path | None:
    """As files, since it may be too damaged to read. A WAL left behind would spoil the backup."""
    found = [file for file in sqlite_file.files_of(live) if data_folder.has_content(file)]
    if not found:
        return None
    kept = backups.free_name(backups.made_folder(), "replaced")
    kept.mkdir(mode=0o700)
    for file in found:
        shutil.move(file, kept)
    return kept
