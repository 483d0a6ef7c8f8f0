"""Keeps a restore and a server apart. SQLite's locks work on any system, and end with a process."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from django.conf import settings
from django.core.management import CommandError

FILE = "serving.lock"


def as_server() -> AbstractContextManager[None]:
    """Any number of servers may hold it at once."""
    return _holding("BEGIN", "A backup is being restored. Start Checkroom when that is done.")


def alone() -> AbstractContextManager[None]:
    return _holding("BEGIN EXCLUSIVE", "Checkroom is running. Stop it, then restore.")


@contextmanager
def _holding(begin: str, if_taken: str) -> Iterator[None]:
    path = settings.OPTIONS.data_dir / FILE
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path, timeout=0)) as lock:
        try:
            lock.execute(begin)
            lock.execute("SELECT * FROM sqlite_master")  # a plain BEGIN locks at its first read
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise CommandError(if_taken) from None
            raise
        yield
