"""Keeps servers and restores apart. SQLite's locks work on any system, and end with a process."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager

from django.conf import settings
from django.core.management import CommandError

from hosting import data_folder
from hosting.shell import own_command

_is_held_here = threading.Event()


def as_server() -> AbstractContextManager[None]:
    """Servers on PostgreSQL share a folder. Two on SQLite would hear of each other's rolls late."""
    if settings.OPTIONS.database_url:
        return _holding(
            "BEGIN", "This data folder is being used with SQLite. Stop that Checkroom first."
        )
    return _holding(
        "BEGIN EXCLUSIVE",
        f"Checkroom is already running on {settings.OPTIONS.data_dir}, or is restoring a backup "
        "there. Stop it, choose another --data-dir, or get a link to it with:\n"
        f"  {own_command('host-link')}",
    )


def alone() -> AbstractContextManager[None]:
    return _holding("BEGIN EXCLUSIVE", "Checkroom is running. Stop it, then restore.")


def require_no_other_server(if_there_is: str) -> None:
    if not _is_held_here.is_set():
        with _holding("BEGIN EXCLUSIVE", if_there_is):
            pass


@contextmanager
def _holding(begin: str, if_taken: str) -> Iterator[None]:
    path = settings.OPTIONS.data_dir / data_folder.SERVING_LOCK
    cure = "It holds no data: stop any Checkroom that is running, and delete it."
    if data_folder.is_read_only(path):  # SQLite would open it, and take no exclusive lock
        raise CommandError(f"{path} is read-only. {cure}")
    with ExitStack() as held:
        try:
            path.touch(mode=0o600)
            lock = held.enter_context(closing(sqlite3.connect(path, timeout=0)))
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute(begin)
            lock.execute("SELECT * FROM sqlite_master")  # a plain BEGIN locks at its first read
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise CommandError(if_taken) from None
            raise CommandError(f"{path} is damaged. {cure}") from None
        _is_held_here.set()
        held.callback(_is_held_here.clear)
        yield
