"""Lets a roll pass longer work.

Python's threads share one lock. A roll gives it up at each query, and beside a busy thread must
wait for it each time. So long work calls `give_way` as it goes, and stops there for a roll.
"""

import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from django.db import connection

T = TypeVar("T")

A_ROLLS_SECONDS = 0.004
"""Processor time in which a roll is made, or its frames are drawn."""
PATIENCE_SECONDS = 0.03
"""By the clock. Work that has taken longer is waiting for something, and holds up nobody."""
# However busy the server, long work gets one step in for each wait.
STEP_SECONDS = 0.002
WAIT_SECONDS = 0.01

_hurrying: dict["Job[Any]", float] = {}
"""Each with the time at which it loses the right of way."""
_road = threading.Condition()
_this_thread = threading.local()


class Job(Generic[T]):
    """Work for a thread. It has the right of way from its start until it has run for
    `hurries_for`, or is told to stand aside. While it is queued it has none, or the work ahead of
    it would wait for it."""

    def __init__(self, work: Callable[[], T], hurries_for: float) -> None:
        self._work, self._hurries_for = work, hurries_for
        self._runs_until = 0.0

    def __call__(self) -> T:
        _this_thread.job, self._runs_until = self, time.thread_time() + self._hurries_for
        if self._hurries_for:
            _hurrying[self] = time.monotonic() + PATIENCE_SECONDS
        try:
            return self._work()
        finally:
            _this_thread.job = None

    def stand_aside(self) -> None:
        if _hurrying.pop(self, None) and not _hurrying:
            with _road:
                _road.notify_all()

    def give_way(self) -> None:
        if time.thread_time() < self._runs_until:
            return
        self.stand_aside()
        if connection.in_atomic_block:  # it may hold the very lock that the roll needs
            return
        with _road:
            if not _road.wait_for(_is_clear, WAIT_SECONDS):
                self._runs_until = time.thread_time() + STEP_SECONDS


def _is_clear() -> bool:
    return max(_hurrying.copy().values(), default=0) < time.monotonic()


def give_way() -> None:
    if _hurrying and (job := getattr(_this_thread, "job", None)):
        job.give_way()


class Unhurried(list[T]):
    """A list that gives way before each item, also in a template's loop."""

    def __iter__(self) -> Iterator[T]:
        for item in super().__iter__():
            give_way()
            yield item
