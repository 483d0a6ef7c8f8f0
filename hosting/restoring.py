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

from campaigns.models import Campaign
from hosting import admission, backups, data_folder, keeping_out, serving_lock, sqlite_file
from hosting.admission import Admission
from hosting.upgrading import migrate_copy, unknown_migrations
from web.refusals import Refused


class Restored(NamedTuple):
    replaced: Path | None
    """The folder that keeps the old database."""
    can_be_undone: bool
    news: list[str]


def restore(named: Path | None) -> Restored:
    """Of a backup, or of a folder that holds a database, such as one that was replaced."""
    backups.require_sqlite("Restore it with pg_restore.")
    if named is None:
        raise Refused(f"Which backup? {_choices()}")
    live, backup = sqlite_file.live(), _file_meant(_found(named))
    if live.exists() and backup.samefile(live):
        raise Refused(f"{backup} is the database itself. Name a backup.")
    with serving_lock.alone(), _new_draft() as draft:
        _copy_checked(backup, draft)
        if data_folder.has_content(live):  # opening an empty one would wipe the WAL beside it
            _require_unused(live)
        admitted, was_good = admission.read(live), _is_good(live)
        with _connected_to(draft):
            migrate_copy()
            news = [] if _is_undoing(backup.parent, admitted) else keeping_out.carry_over(admitted)
            news += _left_behind(admitted)
        _undo_note().unlink(missing_ok=True)
        replaced = _move_in(draft, live)
        if replaced:
            with suppress(OSError):  # without it, an undo is a restore like any other
                _undo_note().write_bytes(_undoing(replaced, admission.read(live)))
    return Restored(replaced, was_good, news)


def newest_good() -> Path | None:
    return next(filter(_is_good, backups.listed()), None)


def _is_good(file: Path) -> bool:
    """Whether `restore` would accept it."""
    if data_folder.has_content(file):  # opening an empty one would wipe the WAL beside it
        with suppress(sqlite3.Error), sqlite_file.reading(file) as database:
            return not unknown_migrations(_vet(database))
    return False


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


def _choices() -> str:
    if names := [backup.name for backup in backups.listed()]:
        return "\n  ".join([f"These are in {backups.folder()}, the newest first:", *names])
    return f"There are none in {backups.folder()}."


def _found(named: Path) -> Path:
    """Few hosts know where their data folder is, so a backup there needs no path."""
    for folder in (Path(), settings.OPTIONS.data_dir, backups.folder()):
        if (path := folder / named).exists():
            return path
    raise Refused(f"There is no backup {named}. {_choices()}")


def _file_meant(named: Path) -> Path:
    backup = named / data_folder.DATABASE if named.is_dir() else named
    if backup != named and not backup.exists():
        raise Refused(f"{named} is a folder with no {backup.name}. Name one backup.")
    return backup


def _left_behind(replaced: Admission) -> list[str]:
    restored = dict(Campaign.objects.ready().values_list("key", "name"))
    return [
        f"{name}: {'another of this name' if name in restored.values() else 'it'} is not in this "
        "backup, so it is gone."
        for key, name in replaced.names.items()
        if key not in restored
    ]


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
        advice = " For a campaign’s export, use import." if backup.suffix == ".json" else ""
        raise Refused(f"{backup} {fault} ({error}). Nothing was changed.{advice}") from None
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
