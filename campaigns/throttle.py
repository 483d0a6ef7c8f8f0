"""Rate limits. A count starts with its first event and lasts a minute.

With several server processes the counts are kept in Redis. Each process keeps its own too, so a
limit still holds, process by process, while Redis is down.
"""

import logging
import threading
import time
from collections import OrderedDict
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.http import HttpRequest

from campaigns import limits
from campaigns.models import Seat
from web.refusals import Refused

if TYPE_CHECKING:
    from redis import Redis

log = logging.getLogger(__name__)

WINDOW_SECONDS = 60
REDIS_PATIENCE_SECONDS = 0.5
REDIS_REST_SECONDS = 5


class TooFast(Refused):
    """Past a rate limit. The same request will do within a minute."""


def count_action(seat: Seat) -> None:
    _count(f"actions:{seat.key}", limits.ACTIONS_A_MINUTE, "actions from this seat")


def count_dead_link(request: HttpRequest) -> None:
    """Only misses count and only misses are refused, so a guesser locks no neighbour out."""
    _count(
        f"dead-links:{request.META.get('REMOTE_ADDR')}",
        limits.DEAD_LINKS_A_MINUTE,
        "links that do not work, tried from your network",
    )


def count_new_campaign(request: HttpRequest) -> None:
    _count(
        f"campaigns:{request.META.get('REMOTE_ADDR')}",
        limits.NEW_CAMPAIGNS_A_MINUTE,
        "new campaigns from your network",
    )


def _count(key: str, limit: int, what: str) -> None:
    most = limit * settings.RATE_LIMIT_FACTOR
    if max(_own.add(key), _shared.add(key)) > most:
        raise TooFast(f"Too many {what}: the limit is {most} a minute. Wait a minute.")


class OwnCounts:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._windows: OrderedDict[str, tuple[float, int]] = OrderedDict()  # oldest first

    def add(self, key: str) -> int:
        with self._lock:
            now = time.monotonic()
            while self._windows and next(iter(self._windows.values()))[0] <= now:
                self._windows.popitem(last=False)
            ends_at, count = self._windows.get(key, (now + WINDOW_SECONDS, 0))
            self._windows[key] = (ends_at, count + 1)
            return count + 1


class SharedCounts:
    _resting_until = 0.0

    def add(self, key: str) -> int:
        """0 if there is no Redis to ask."""
        if not settings.REDIS_URL or time.monotonic() < self._resting_until:
            return 0
        from redis import RedisError  # an extra, like Redis itself

        key = f"checkroom:{key}"
        try:
            together = _redis(settings.REDIS_URL).pipeline()
            together.set(key, 0, ex=WINDOW_SECONDS, nx=True)
            together.incr(key)
            return int(together.execute()[-1])
        except RedisError as error:
            log.warning("Redis is unreachable, so each process counts for itself (%s)", error)
            self._resting_until = time.monotonic() + REDIS_REST_SECONDS
            return 0


@cache
def _redis(url: str) -> "Redis":
    from redis import Redis

    patience = REDIS_PATIENCE_SECONDS
    return Redis.from_url(url, socket_timeout=patience, socket_connect_timeout=patience)


_own, _shared = OwnCounts(), SharedCounts()
