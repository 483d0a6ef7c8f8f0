"""Migrating the database, with a backup first and no older server on it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from hosting import backups, serving_lock
from transfer import clearing, jobs
from web.refusals import Refused

log = logging.getLogger(__name__)

LABEL = "before-migration"
OLDER_SERVER = "An older Checkroom is running on this data. Restart it, then try again."


def bring_up_to_date() -> None:
    """Every command that reads the database calls this first."""
    call_command("migrate", verbosity=0, skip_checks=True)
    clearing.sweep()
    jobs.discard_old_jobs()


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """On SQLite, an upgrade that is interrupted leaves the database as the last release had it."""
    if connection.vendor == "sqlite" and _known_migrations() - _applied_migrations():
        # Django's migrations need foreign keys off, which cannot be asked within a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield
    else:
        yield


def migrate_copy() -> None:
    """Of a backup that is being restored, which needs no backup of its own."""
    executor = MigrationExecutor(connection)
    with all_or_nothing():
        executor.migrate(executor.loader.graph.leaf_nodes())


def guard_migration(plan: list[Any], **_: Any) -> None:
    """Hears `pre_migrate`, so that `manage.py migrate` cannot slip past it either."""
    applied = _applied_migrations()
    if unknown_migrations(applied):
        raise CommandError(
            "A newer Checkroom has used this database. Upgrade this one, or restore a backup."
        )
    if not (plan and applied):
        return
    serving_lock.require_no_other_server(OLDER_SERVER)
    if connection.vendor != "sqlite":
        return
    try:
        path = _backup_as_it_is()
    except (Refused, OSError) as error:
        raise CommandError(f"The database must be backed up before an upgrade. {error}") from None
    log.warning("Backed up the database to %s before upgrading it.", path)


def unknown_migrations(applied: set[tuple[str, str]]) -> set[tuple[str, str]]:
    return applied - _known_migrations()


def _known_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).disk_migrations)


def _applied_migrations() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def _backup_as_it_is() -> Path:
    """An earlier try's will do, or a service that restarts at each failure would fill the disk."""
    for last in backups.listed()[:1]:
        if last.name.startswith(LABEL) and not backups.is_outdated(last):
            return last
    return backups.back_up(label=LABEL)
