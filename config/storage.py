"""The settings for where things are kept: SQLite alone, or PostgreSQL and Redis."""

import sys
from importlib.util import find_spec
from typing import Any

import environ

from hosting import data_folder
from hosting.options import CannotStart, Options
from hosting.shell import command_line


def database(options: Options) -> dict[str, Any]:
    chosen = _postgresql(options.database_url) if options.database_url else _sqlite(options)
    return chosen | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def caches(options: Options) -> dict[str, Any]:
    """They hold the counts of rate limits, and where each page that polls last stood."""
    own = {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
    shared = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": options.redis_url,
        "KEY_PREFIX": "checkroom",
        "OPTIONS": {"socket_timeout": 0.5, "socket_connect_timeout": 0.5},
    }
    return {"default": own, "shared": shared} if options.redis_url else {"default": own}


def channel_layers(options: Options) -> dict[str, Any]:
    if not options.redis_url:
        return {}
    _require_extra("channels_redis", "REDIS_URL")
    # The pub/sub layer survives a Redis restart, and its groups do not expire.
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    return {"default": {"BACKEND": backend, "CONFIG": {"hosts": [options.redis_url]}}}


def _sqlite(options: Options) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": options.data_dir / data_folder.DATABASE,
        "OPTIONS": {
            # A deferred transaction that reads and then writes fails at once when another wrote.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                "PRAGMA fullfsync=ON;"  # on macOS, a plain fsync stops at the drive's cache
                "PRAGMA secure_delete=ON"  # whether this is the default depends on the build
            ),
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    _require_extra("psycopg", "DATABASE_URL")
    chosen: dict[str, Any] = environ.Env.db_url_config(url)
    chosen.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    return chosen


def _require_extra(module: str, variable: str) -> None:
    if find_spec(module) is None:
        pip = command_line(sys.executable, "-m", "pip", "install", ".[workers]")
        pipx = command_line("pipx", "install", "--force", ".[workers]")
        raise CannotStart(
            f"{variable} needs {module}. In a copy of Checkroom’s source, run: {pip} "
            f"(or, if pipx installed it: {pipx})"
        )
