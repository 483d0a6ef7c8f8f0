"""The folder that holds the SQLite file and the secret key."""

import os
import secrets
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from hosting.options import CannotStart, Options

DATABASE = "checkroom.sqlite3"
SECRET_KEY = "secret-key"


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
        _keep_others_out(folder)
        tempfile.TemporaryFile(dir=folder).close()
        with suppress(FileExistsError):
            (folder / DATABASE).touch(mode=0o600, exist_ok=False)
        key_file = folder / SECRET_KEY
        key_file.touch(mode=0o600)
        _keep_others_out(key_file)
        _keep_others_out(folder / DATABASE)
        if not key_file.read_text().strip():
            key_file.write_text(secrets.token_urlsafe(50))
        return key_file.read_text().strip()
    except OSError as error:
        raise CannotStart(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Choose another with --data-dir."
        ) from None


def require_database(options: Options) -> None:
    """For commands that need a server's data, before `prepare` makes a mistyped folder."""
    if options.database_url:
        return
    # Any other error is one that `prepare` explains.
    with suppress(OSError):
        with suppress(FileNotFoundError):
            # Beside PostgreSQL, the file is there but empty.
            if (options.data_dir / DATABASE).stat().st_size:
                return
        raise CannotStart(
            f"There is no database in {options.data_dir}. Give the server’s own --data-dir or "
            "DATABASE_URL, or start Checkroom once first."
        )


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
