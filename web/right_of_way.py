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
# However busy the server, long work gets one step in for each wait.
STEP_SECONDS = 0.002
WAIT_SECONDS = 0.01

_hurrying: set["Job[Any]"] = set()
_road = threading.Condition()
_this_thread = threading.local()


class Job(Generic[T]):
    """Work for a thread. It has the right of way until it ends, or has run for `hurries_for`."""

    def __init__(self, work: Callable[[], T], hurries_for: float) -> None:
        self._work, self._hurries_for = work, hurries_for
        self._runs_until = 0.0
        if hurries_for:
            _hurrying.add(self)

    def __call__(self) -> T:
        _this_thread.job, self._runs_until = self, time.thread_time() + self._hurries_for
        try:
            return self._work()
        finally:
            _this_thread.job = None

    def stand_aside(self) -> None:
        with _road:
            _hurrying.discard(self)
            if not _hurrying:
                _road.notify_all()

    def give_way(self) -> None:
        # In a transaction it may hold the very lock that the roll needs.
        if time.thread_time() < self._runs_until or connection.in_atomic_block:
            return
        self.stand_aside()
        with _road:
            if not _road.wait_for(lambda: not _hurrying, WAIT_SECONDS):
                self._runs_until = time.thread_time() + STEP_SECONDS


def give_way() -> None:
    if _hurrying and (job := getattr(_this_thread, "job", None)):
        job.give_way()


class Unhurried(list[T]):
    """A list that gives way before each item, also in a template's loop."""

    def __iter__(self) -> Iterator[T]:
        for item in super().__iter__():
            give_way()
            yield item
