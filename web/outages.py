"""For work that goes on in the background, and must outlast a database that is down."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, close_old_connections

T = TypeVar("T")
log = logging.getLogger(__name__)

DATABASE_DOWN = (OperationalError, InterfaceError)


def with_database(work: Callable[..., T], *args: Any) -> T:
    """A kept connection is found broken only by using it, so the work gets a second try."""
    try:
        return work(*args)
    except DATABASE_DOWN:
        close_old_connections()
        return work(*args)


def log_failure(what: str, error: Exception) -> None:
    """A line for an outage, and a traceback for a bug."""
    log.error("%s (%s)", what, error, exc_info=not isinstance(error, DATABASE_DOWN))
