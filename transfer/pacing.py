"""Long work beside live tables. SQLite has one write lock, which every room needs for a roll."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction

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
