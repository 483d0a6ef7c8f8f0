"""Rate limits, counted in Django's cache. A count starts with its first event and lasts a minute.

Each process counts in its own memory. With Redis they also count together, in the cache named
`shared`, so a limit still holds, process by process, while Redis is down.
"""

import logging

from django.conf import settings
from django.core.cache import BaseCache, cache, caches

from web.refusals import Refused

log = logging.getLogger(__name__)

WINDOW_SECONDS = 60
REDIS_REST_SECONDS = 5


class TooFast(Refused):
    """Past a rate limit. The same request will do within a minute."""


def count(key: str, limit: int, what: str) -> None:
    most = limit * settings.RATE_LIMIT_FACTOR
    if max(_add_one(caches["default"], key), _add_one_together(key)) > most:
        raise TooFast(f"Too many {what}: the limit is {most} a minute. Wait a minute.")


def _add_one(counts: BaseCache, key: str) -> int:
    try:
        total = counts.incr(key)
    except ValueError:  # no count is running
        return 1 if counts.add(key, 1, WINDOW_SECONDS) else _add_one(counts, key)
    if total == 1:  # it ran out during `incr`, so Redis began one that would never end
        counts.touch(key, WINDOW_SECONDS)
    return total


def _add_one_together(key: str) -> int:
    """0 if there is no Redis to ask."""
    if "shared" not in settings.CACHES or cache.get("redis-is-down"):
        return 0
    from redis import RedisError  # an extra, like Redis itself

    try:
        return _add_one(caches["shared"], key)
    except RedisError as error:
        log.warning("Redis is unreachable, so each process counts for itself (%s)", error)
        cache.set("redis-is-down", True, REDIS_REST_SECONDS)
        return 0
