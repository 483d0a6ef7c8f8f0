"""Copies of the SQLite database. Copying its file would miss what is still in its WAL."""

import re
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from hosting import data_folder, serving_lock
from hosting.files import new_file
from web.refusals import Refused

SIDE_FILES = ("", "-wal", "-shm")
TIME_IN_A_NAME = "%Y-%m-%d-%H%M%S"
DATED = re.compile(r"(?P<label>[a-z-]+)-(?P<time>\d{4}-\d\d-\d\d-\d{6})(?:-(?P<n>\d+))?\.sqlite3")


def live_database() -> Path:
    return Path(connection.settings_dict["NAME"])


def files_of(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in SIDE_FILES]


def folder() -> Path:
    return Path(settings.OPTIONS.data_dir) / data_folder.BACKUPS


def back_up(destination: Path | None = None, label: str = "checkroom") -> Path:
    """To a file, into a folder or, given neither, into the data folder. Writers do not wait."""
    _require_sqlite('Back it up with pg_dump, such as: pg_dump -Fc -f FILE "$DATABASE_URL"')
    live = live_database()
    if not data_folder.has_content(live):
        raise Refused(f"There is nothing to back up in {live.parent}. Is --data-dir right?")
    path = destination or _made_folder()
    if path.is_dir():
        path = _free_name(path, label, ".sqlite3")
    try:
        with (
            new_file(path) as draft,
            closing(sqlite3.connect(live, timeout=20)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            copy.execute("PRAGMA fullfsync=ON")
            source.backup(copy)  # in one step, and so from one moment
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, which stands alone
            _check(copy)
    except sqlite3.Error as error:
        raise Refused(f"No backup was made: {error}.") from None
    return path


def restore(backup: Path) -> Path | None:
    """Puts a backup in the database's place. Returns the folder that keeps what it replaced."""
    _require_sqlite("Restore it with pg_restore.")
    live = live_database()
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


def listed() -> list[Path]:
    """Those in the data folder, whoever made them. The newest comes first."""
    return sorted(folder().glob("*.sqlite3"), key=_age_order, reverse=True)


def newest_good() -> Path | None:
    """The latest that `restore` would accept."""
    for backup in listed():
        with suppress(sqlite3.Error), reading(backup) as database:
            if not unknown_migrations(_vet(database)):
                return backup
    return None


def made_at(backup: Path) -> datetime:
    """By its name if it can be, since copying a folder changes its files' times."""
    if named := DATED.fullmatch(backup.name):
        with suppress(ValueError):
            return datetime.strptime(named["time"], TIME_IN_A_NAME).replace(tzinfo=UTC)
    return datetime.fromtimestamp(backup.lstat().st_mtime, UTC)


def _age_order(backup: Path) -> tuple[datetime, int]:
    """Those of one second are numbered."""
    named = DATED.fullmatch(backup.name)
    return made_at(backup), int((named and named["n"]) or 1)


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


def reading(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only(file), uri=True, timeout=20))


def read_only(file: Path) -> str:
    return f"{file.resolve().as_uri()}?mode=ro"


def count_campaigns(backup: Path) -> int:
    with reading(backup) as database:
        try:
            return int(database.execute("SELECT count(*) FROM campaigns_campaign").fetchone()[0])
        except sqlite3.OperationalError:  # it was never migrated
            return 0


def unknown_migrations(applied: set[tuple[str, str]]) -> set[tuple[str, str]]:
    return applied - MigrationLoader(None).disk_migrations.keys()


def _copy_checked(backup: Path, draft: Path) -> None:
    try:
        with reading(backup) as source, closing(sqlite3.connect(draft)) as copy:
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
    _check(database)
    database.execute("SELECT 1 FROM campaigns_campaign")
    return set(database.execute("SELECT app, name FROM django_migrations"))


def _check(database: sqlite3.Connection) -> None:
    if not is_whole(database):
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
    found = [file for file in files_of(live) if data_folder.has_content(file)]
    if not found:
        return None
    kept = _free_name(_made_folder(), "replaced")
    kept.mkdir(mode=0o700)
    for file in found:
        shutil.move(file, kept)
    return kept


def _require_sqlite(advice: str) -> None:
    if connection.vendor != "sqlite":
        raise Refused(f"DATABASE_URL is set, so the data is in PostgreSQL. {advice}")


def _made_folder() -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder()


def _free_name(within: Path, label: str, suffix: str = "") -> Path:
    stem = f"{label}-{timezone.now():{TIME_IN_A_NAME}}"
    paths = (within / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())
