import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

T = TypeVar("T")


class DatabaseThreads:
    """Threads that work for the event loop, each keeping its database connection."""

    def __init__(self, count: int, name: str) -> None:
        self._connections: list[BaseDatabaseWrapper] = []
        self._pool = ThreadPoolExecutor(count, name, initializer=self._note_connection)

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._pool, work, *args)

    async def close(self) -> None:
        """SQLite folds its log into the database file when the last connection closes."""
        await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)
        for connection in self._connections:
            await asyncio.to_thread(connection.close)

    def _note_connection(self) -> None:
        connection = connections[DEFAULT_DB_ALIAS]
        connection.inc_thread_sharing()  # so that `close` may reach it
        self._connections.append(connection)


class SpareThread(DatabaseThreads):
    """One thread that rests after each piece of work, so it takes only a share of one processor.

    Python's threads share a lock, so a busy one would slow all the others. With more to do, this
    one falls behind instead.
    """

    def __init__(self, name: str, share: float) -> None:
        super().__init__(1, name)
        self.waiting = 0
        self._rest = 1 / share - 1
        self._rested_at = 0.0

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        self.waiting += 1
        try:
            return await super().run(self._after_resting, work, *args)
        finally:
            self.waiting -= 1

    def _after_resting(self, work: Callable[..., T], *args: Any) -> T:
        time.sleep(max(0, self._rested_at - time.monotonic()))
        began = time.thread_time()
        try:
            return work(*args)
        finally:
            self._rested_at = time.monotonic() + self._rest * (time.thread_time() - began)
