"""Copies of the SQLite database. Copying its file would miss what is still in its WAL."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaigns.models import Link, Presence, Receipt
from hosting import data_folder, sqlite_file
from hosting.data_folder import DATED
from hosting.files import new_file
from web.refusals import Refused

TIME_IN_A_NAME = "%Y-%m-%d-%H%M%S"

NOT_PLAY = {"sqlite_sequence", *(model._meta.db_table for model in (Link, Presence, Receipt))}
"""These tables change when the server merely starts or runs."""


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
            copy.execute(f"PRAGMA user_version={_next_number()}")
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, which stands alone
            sqlite_file.check(copy)
    except sqlite3.Error as error:
        raise Refused(f"No backup was made: {error}.") from None
    return path


def listed() -> list[Path]:
    """Those in the data folder, whoever made them. The last one made comes first."""
    return sorted(folder().glob("*.sqlite3"), key=_age_order, reverse=True)


def made_at(backup: Path) -> datetime:
    """By its name if it can be, since copying a folder changes its files' times."""
    if named := DATED.fullmatch(backup.name):
        with suppress(ValueError):
            return datetime.strptime(named["time"], TIME_IN_A_NAME).replace(tzinfo=UTC)
    return datetime.fromtimestamp(backup.lstat().st_mtime, UTC)


def _next_number() -> int:
    """Each backup holds one above all the others', so that a wrong clock cannot reorder them.

    The hour is only its floor, for when the others have been moved away and may come back.
    """
    above_others = (sqlite_file.user_version(one) + 1 for one in folder().glob("*.sqlite3"))
    return max([int(timezone.now().timestamp()) // 3600, *above_others])


def _age_order(backup: Path) -> tuple[int, datetime, int]:
    """Those from before 0.3.0 all hold 0, and so go by their names."""
    named = DATED.fullmatch(backup.name)
    return sqlite_file.user_version(backup), made_at(backup), int((named and named["n"]) or 1)


def is_outdated(backup: Path) -> bool:
    """Row by row, within SQLite, so no way of changing a campaign can be overlooked."""
    # A backup that cannot be read is no longer a copy.
    with suppress(sqlite3.Error), closing(sqlite3.connect("", uri=True)) as both:
        live = sqlite_file.uri(sqlite_file.live(), "rw")  # which does not make a missing one
        both.execute("ATTACH ? AS live", [live])
        both.execute("ATTACH ? AS copy", [sqlite_file.uri(backup, "ro")])
        names = both.execute("SELECT name FROM live.sqlite_master WHERE type = 'table'")
        pairs = [(f'live."{name}"', f'copy."{name}"') for [name] in names if name not in NOT_PLAY]
        # Counting comes first, as it is quick and notices any evening's play.
        questions = [
            *(f"SELECT count(*) FROM {a} EXCEPT SELECT count(*) FROM {b}" for a, b in pairs),
            *(f"SELECT * FROM {a} EXCEPT SELECT * FROM {b} ORDER BY 1" for a, b in pairs),
        ]
        return any(both.execute(f"{question} LIMIT 1").fetchall() for question in questions)
    return True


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
