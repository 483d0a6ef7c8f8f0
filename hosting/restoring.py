"""Putting a backup in the database's place. It is made ready as a draft, which then moves in."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection

from hosting import admission, backups, data_folder, keeping_out, serving_lock, sqlite_file
from hosting.admission import Admission
from hosting.shell import command_line
from hosting.upgrading import migrate_copy, unknown_migrations
from web.refusals import Refused


class Restored(NamedTuple):
    replaced: Path | None
    """The folder that keeps the old database."""
    news: list[str]


def restore(named: Path) -> Restored:
    """Of a backup, or of a folder that holds a database, such as one that was replaced."""
    backups.require_sqlite("Restore it with pg_restore.")
    live, backup = sqlite_file.live(), _file_meant(named)
    if live.exists() and backup.samefile(live):
        raise Refused(f"{backup} is the database itself. Name a backup.")
    with serving_lock.alone(), _new_draft() as draft:
        _copy_checked(backup, draft)
        if data_folder.has_content(live):  # opening an empty one would wipe the WAL beside it
            _require_unused(live)
        admitted = admission.read(live)
        with _connected_to(draft):
            migrate_copy()
            news = [] if _is_undoing(backup.parent, admitted) else keeping_out.carry_over(admitted)
        _undo_note().unlink(missing_ok=True)
        replaced = _move_in(draft, live)
        if replaced:
            with suppress(OSError):  # without it, an undo is a restore like any other
                _undo_note().write_bytes(_undoing(replaced, admission.read(live)))
    return Restored(replaced, news)


def newest_good() -> Path | None:
    """The latest that `restore` would accept."""
    for backup in backups.listed():
        with suppress(sqlite3.Error), sqlite_file.reading(backup) as database:
            if not unknown_migrations(_vet(database)):
                return backup
    return None


def command_for(backup: Path | str) -> str:
    program = os.environ.get("CHECKROOM_COMMAND", "checkroom")
    return command_line(program, "restore", "--data-dir", settings.OPTIONS.data_dir, backup)


def discard_draft() -> None:
    """Whoever holds the serving lock may, so what a killed restore left goes at the next start."""
    draft = _draft()
    for file in draft.parent.glob(f"{draft.name}*"):
        file.unlink()


def _draft() -> Path:
    return sqlite_file.live().with_name(data_folder.RESTORING)


@contextmanager
def _new_draft() -> Iterator[Path]:
    discard_draft()
    try:
        _draft().touch(mode=0o600)
        yield _draft()
    finally:
        discard_draft()


@contextmanager
def _connected_to(draft: Path) -> Iterator[None]:
    live = sqlite_file.live()
    connection.close()
    connection.settings_dict["NAME"] = draft
    try:
        yield
        # Closing would do this too, but say nothing if the disk is full.
        connection.cursor().execute("PRAGMA journal_mode=DELETE")
    finally:
        connection.close()
        connection.settings_dict["NAME"] = live


def _file_meant(named: Path) -> Path:
    backup = named / data_folder.DATABASE if named.is_dir() else named
    if backup != named and not backup.exists():
        raise Refused(f"{named} is a folder with no {backup.name}. Name one backup.")
    backup.stat()  # so that a missing one is called missing
    return backup


def _is_undoing(folder: Path, admitted: Admission) -> bool:
    """The last restore, with nobody shut out since. Those who joined after its backup can stay."""
    return _undo_note().exists() and _undo_note().read_bytes() == _undoing(folder, admitted)


def _undoing(replaced: Path, admitted: Admission) -> bytes:
    return os.fsencode(f"{replaced.resolve()}\n{admitted.fingerprint}\n")


def _undo_note() -> Path:
    return sqlite_file.live().with_name(data_folder.LAST_RESTORE)


def _copy_checked(backup: Path, draft: Path) -> None:
    try:
        with sqlite_file.reading(backup) as source, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA fullfsync=ON")
            source.backup(copy)
            applied = _vet(copy)
    except sqlite3.Error as error:
        is_faulty = sqlite_file.is_damage(error)
        fault = "is not a whole Checkroom backup" if is_faulty else "could not be copied"
        raise Refused(f"{backup} {fault} ({error}). Nothing was changed.") from None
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


def _move_in(draft: Path, live: Path) -> Path | None:
    """The old one is kept as files, since it may be too damaged to read. Its WAL goes with it."""
    found = [file for file in sqlite_file.files_of(live) if data_folder.has_content(file)]
    if not found:
        draft.replace(live)
        return None
    kept = backups.free_name(backups.made_folder(), "replaced")
    kept.mkdir(mode=0o700)
    try:
        for file in found:
            shutil.move(file, kept)
        draft.replace(live)
    finally:
        if draft.exists():  # on Windows, any program that has one of these open is enough
            for file in found:
                if not file.exists():
                    shutil.move(kept / file.name, file)
            shutil.rmtree(kept)
    return kept
