"""Long work beside live tables. SQLite has one write lock, which every room needs for a roll."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

Report = Callable[[int, int], None]
"""Is told how many rows are done, and of how many."""


def unwatched(done: int, total: int) -> None:
    pass


class Pacer:
    """Short transactions that leave the lock free for as long as they held it.

    SQLite has no queue: a waiting writer only looks now and then, and would never get in between.
    """

    def __init__(self) -> None:
        self._free_until = 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        time.sleep(max(0, self._free_until - time.monotonic()))
        with transaction.atomic():
            began = time.monotonic()
            yield
        ended = time.monotonic()
        self._free_until = ended + (ended - began)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read within sees the database at one moment, and no writer waits for it."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # Not `atomic()`, which begins IMMEDIATE and so takes the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
