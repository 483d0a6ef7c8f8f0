"""The chores of a server: at its start, every hour, and at its end."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial

from django.db import connection, connections
from django.utils import timezone

from hosting import automatic_backups, restoring
from transfer import clearing, erasing

log = logging.getLogger(__name__)

ROUND_SECONDS = 60 * 60
BETWEEN_BACKUPS = timedelta(days=1)


class Upkeep:
    def __init__(self) -> None:
        self._backed_up_at: datetime | None = None

    def do_round(self) -> None:
        _attempt(self.back_up_if_due)
        _attempt(clearing.prune_receipts)
        _attempt(erasing.erase_if_owed)

    def back_up_if_due(self) -> None:
        """By the calendar, since a timer stands still while a laptop sleeps."""
        now, last = timezone.now(), self._backed_up_at
        if last is None or abs(now - last) >= BETWEEN_BACKUPS:
            _back_up()
            self._backed_up_at = None if automatic_backups.failure else now


@contextmanager
def running() -> Iterator[None]:
    """In the command's own process, so it is done once however many workers serve."""
    upkeep, stopping = Upkeep(), threading.Event()

    def do_rounds() -> None:
        while not stopping.wait(ROUND_SECONDS):
            upkeep.do_round()

    if connection.vendor == "sqlite":
        _attempt(restoring.discard_draft)
    upkeep.do_round()
    _attempt(partial(erasing.erase_if_owed, in_play=False))
    thread = threading.Thread(target=do_rounds, name="upkeep", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        _attempt(_back_up)  # or tonight's play would have no copy until next week


def _back_up() -> None:
    if connection.vendor == "sqlite":
        automatic_backups.back_up_if_changed()


def _attempt(chore: Callable[[], object]) -> None:
    try:
        chore()
    except Exception:
        log.exception("A chore failed. It is tried again in an hour.")
    finally:
        connections.close_all()
