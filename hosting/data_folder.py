"""The folder that holds the SQLite file and the secret key."""

import os
import re
import secrets
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from hosting.options import CannotStart, Options

DATABASE = "checkroom.sqlite3"
SECRET_KEY = "secret-key"
SERVING_LOCK = "serving.lock"
BACKUPS = "backups"
IN_USE = "in-use"
ADDRESS = "checkroom.address"
TUNNEL = "checkroom.tunnel"
RESTORING = "checkroom.restoring"
LAST_RESTORE = "checkroom.last-restore"

DATED = re.compile(r"(?P<label>[a-z-]+)-(?P<time>\d{4}-\d\d-\d\d-\d{6})(?:-(?P<n>\d+))?\.sqlite3")
BACKUP_LABELS = ("automatic", "before-migration", "checkroom")
LITTER = {".DS_Store", ".directory", "Thumbs.db", "desktop.ini", "lost+found"}
"""What a system leaves in a folder that its owner sees as empty."""

SEATS_ARE_LOST = (
    "Every browser is then signed out, and no campaign is lost: open the host link, choose "
    "“Recover a GM’s seat”, and send the invitation again."
)


def prepare(folder: Path) -> str:
    """Makes the folder and its files, private to their owner. Returns the secret key."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if folder.stat().st_mode & stat.S_ISVTX:
            raise CannotStart(
                f"The data folder {folder} is shared by all users, so it cannot be made private. "
                "Choose another with --data-dir."
            )
        _refuse_root_as_guest(folder)
        _require_ours(folder)
        _keep_others_out(folder)
        database = folder / DATABASE
        if not (database.exists() or has_been_used(folder)):
            database.touch(mode=0o600)
        if database.exists():
            _keep_others_out(database)
        tempfile.TemporaryFile(dir=folder).close()
        return _secret_key(folder)
    except OSError as error:
        raise CannotStart(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Choose another with --data-dir."
        ) from None


def mark_as_used(folder: Path) -> None:
    """From now on a missing database is a loss, not a first start."""
    mark = folder / IN_USE
    if not mark.exists():
        mark.touch(mode=0o600)


def has_been_used(folder: Path) -> bool:
    """Whether it has held a database. One from before there was a mark shows it in other ways."""
    database = folder / DATABASE
    return (
        (folder / IN_USE).exists()
        or _has_our_backups(folder)
        or ((folder / SERVING_LOCK).exists() and not database.exists())
        or (has_content(folder / f"{DATABASE}-wal") and not has_content(database))
    )


def has_content(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def is_read_only(file: Path) -> bool:
    """Root could write to any file, but should not write to one that is marked so."""
    return file.exists() and not (os.access(file, os.W_OK) and file.stat().st_mode & stat.S_IWUSR)


def require_database(options: Options) -> None:
    """For commands that need a server's data, before `prepare` makes a mistyped folder."""
    if options.database_url:
        return
    # Any other error is one that `prepare` explains.
    with suppress(OSError):
        # Beside PostgreSQL, the file is there but empty. A lost one is explained later.
        if has_content(options.data_dir / DATABASE) or has_been_used(options.data_dir):
            return
        raise CannotStart(
            f"There is no database in {options.data_dir}. Give the server’s own --data-dir or "
            "DATABASE_URL, or start Checkroom once first."
        )


def _require_ours(folder: Path) -> None:
    """It is known by its database or, where there is none, by what goes with one."""
    names = {path.name for path in folder.iterdir()} - LITTER
    if names & {DATABASE, f"{DATABASE}-wal"} or names >= {SECRET_KEY, SERVING_LOCK}:
        return
    others = names - {SECRET_KEY, SERVING_LOCK, IN_USE}
    if others and not _has_our_backups(folder):
        raise CannotStart(
            f"The data folder {folder} holds files that are not Checkroom’s, such as "
            f"{min(others)}. Nothing was changed. Choose a new or empty folder with --data-dir, "
            f"such as {folder / 'checkroom-data'}"
        )


def _has_our_backups(folder: Path) -> bool:
    names = (DATED.fullmatch(file.name) for file in (folder / BACKUPS).glob("*"))
    return any(name and name["label"] in BACKUP_LABELS for name in names)


def _secret_key(folder: Path) -> str:
    file = folder / SECRET_KEY
    if not file.exists():
        _make_key(file)
        if (folder / SERVING_LOCK).exists():
            # Not refused, since deleting the key is how a host signs everyone out.
            print(
                f"checkroom: {file} was missing, so a new one was made. If you have a copy of the "
                f"old one, stop Checkroom and put it back. Otherwise carry on. {SEATS_ARE_LOST}",
                file=sys.stderr,
            )
    try:
        _keep_others_out(file)
        key = file.read_text(encoding="utf-8").strip()
    except UnicodeDecodeError:
        fault = "is damaged"
    except OSError as error:
        fault = f"cannot be read ({error.strerror})"
    else:
        if key and "\0" not in key:
            return key
        fault = "is damaged" if key else "is empty"
    raise CannotStart(
        f"{file} {fault}. Put back a copy of it, or delete it to get a new one. {SEATS_ARE_LOST}"
    )


def _make_key(file: Path) -> None:
    with suppress(FileExistsError), file.open("x", encoding="utf-8") as new:
        new.write(secrets.token_urlsafe(50))
        new.flush()
        os.fsync(new.fileno())


def _refuse_root_as_guest(folder: Path) -> None:
    if sys.platform == "win32" or os.geteuid() != 0 or not (uid := folder.stat().st_uid):
        return
    try:
        owner = folder.owner()
    except KeyError:
        owner = f"'#{uid}'"
    raise CannotStart(
        f"The data folder {folder} belongs to {owner}, whom files made by root would lock out. "
        f"Run this with sudo -u {owner}."
    )


def _keep_others_out(path: Path) -> None:
    mode = path.stat().st_mode
    if mode & 0o077:
        path.chmod(mode & 0o700)
