"""Copies of the SQLite database. Copying its file would miss what is still in its WAL."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from hosting import data_folder, sqlite_file
from hosting.data_folder import DATED
from hosting.files import new_file
from web.refusals import Refused

TIME_IN_A_NAME = "%Y-%m-%d-%H%M%S"


def folder() -> Path:
    return Path(settings.OPTIONS.data_dir) / data_folder.BACKUPS


def back_up(destination: Path | None = None, label: str = "checkroom") -> Path:
    """To a file, into a folder or, given neither, into the data folder. Writers do not wait."""
    require_sqlite('Back it up with pg_dump, such as: pg_dump -Fc -f FILE "$DATABASE_URL"')
    live = sqlite_file.live()
    if not data_folder.has_content(live):
        raise Refused(f"There is nothing to back up in {live.parent}. Is --data-dir right?")
    path = destination or made_folder()
    if path.is_dir():
        path = free_name(path, label, ".sqlite3")
    try:
        with (
            new_file(path) as draft,
            closing(sqlite3.connect(live, timeout=20)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            copy.execute("PRAGMA fullfsync=ON")
            source.backup(copy)  # in one step, and so from one moment
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, which stands alone
            sqlite_file.check(copy)
    except sqlite3.Error as error:
        raise Refused(f"No backup was made: {error}.") from None
    return path


def listed() -> list[Path]:
    """Those in the data folder, whoever made them. The newest comes first."""
    return sorted(folder().glob("*.sqlite3"), key=_age_order, reverse=True)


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


def require_sqlite(advice: str) -> None:
    if connection.vendor != "sqlite":
        raise Refused(f"DATABASE_URL is set, so the data is in PostgreSQL. {advice}")


def made_folder() -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder()


def free_name(within: Path, label: str, suffix: str = "") -> Path:
    stem = f"{label}-{timezone.now():{TIME_IN_A_NAME}}"
    paths = (within / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())
