"""Copies of the SQLite database. Copying its file would miss what is still in its WAL."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from campaigns.refusals import Refused
from hosting import serving_lock
from hosting.files import new_file

SIDE_FILES = ("", "-wal", "-shm")


def back_up(destination: Path | None = None, label: str = "checkroom") -> Path:
    """To a file, into a folder or, given neither, into the data folder. Writers do not wait."""
    _require_sqlite('Back it up with pg_dump, such as: pg_dump -Fc -f FILE "$DATABASE_URL"')
    live = _live()
    if not live.stat().st_size:
        raise Refused(f"There is nothing to back up in {live.parent}. Is --data-dir right?")
    path = destination or _backups_folder()
    if path.is_dir():
        path = _free_name(path, label, ".sqlite3")
    try:
        with (
            new_file(path) as draft,
            closing(sqlite3.connect(live, timeout=20)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            source.backup(copy)  # in one step, and so from one moment
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, which stands alone
            _check(copy)
    except sqlite3.Error as error:
        raise Refused(f"No backup was made: {error}.") from None
    return path


def restore(backup: Path) -> Path | None:
    """Puts a backup in the database's place. Returns the folder that keeps what it replaced."""
    _require_sqlite("Restore it with pg_restore.")
    live = _live()
    if backup.samefile(live):
        raise Refused(f"{backup} is the database itself. Name a backup.")
    with serving_lock.alone(), TemporaryDirectory(dir=live.parent) as folder:
        draft = Path(folder) / live.name
        draft.touch(mode=0o600)
        _copy_checked(backup, draft)
        _require_unused(live)
        kept = _set_aside(live)
        draft.replace(live)
    return kept


def count_campaigns(backup: Path) -> int:
    with closing(sqlite3.connect(backup)) as database:
        try:
            return int(database.execute("SELECT count(*) FROM campaigns_campaign").fetchone()[0])
        except sqlite3.OperationalError:  # it was never migrated
            return 0


def unknown_migrations(applied: set[tuple[str, str]]) -> set[tuple[str, str]]:
    return applied - MigrationLoader(None).disk_migrations.keys()


def _copy_checked(backup: Path, draft: Path) -> None:
    address = f"{backup.resolve().as_uri()}?mode=ro"
    try:
        with (
            closing(sqlite3.connect(address, uri=True)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            source.backup(copy)
            _check(copy)
            copy.execute("SELECT 1 FROM campaigns_campaign")
            applied = set(copy.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise Refused(
            f"{backup} is not a whole Checkroom backup ({error}). Nothing was changed."
        ) from None
    if unknown_migrations(applied):
        raise Refused(f"A newer Checkroom made {backup}. Upgrade this one, then restore it.")


def _check(database: sqlite3.Connection) -> None:
    [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError("the database is damaged")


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
    files = [live.with_name(live.name + ending) for ending in SIDE_FILES]
    found = [file for file in files if file.exists() and file.stat().st_size]
    if not found:
        return None
    kept = _free_name(_backups_folder(), "replaced")
    kept.mkdir(mode=0o700)
    for file in found:
        shutil.move(file, kept)
    return kept


def _require_sqlite(advice: str) -> None:
    if connection.vendor != "sqlite":
        raise Refused(f"DATABASE_URL is set, so the data is in PostgreSQL. {advice}")


def _live() -> Path:
    return Path(connection.settings_dict["NAME"])


def _backups_folder() -> Path:
    folder = Path(settings.OPTIONS.data_dir) / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def _free_name(folder: Path, label: str, suffix: str = "") -> Path:
    stem = f"{label}-{timezone.now():%Y-%m-%d-%H%M%S}"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())
