"""Migrating the database, with a backup first and no older server on it."""

import logging
from typing import Any

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from hosting import backups, serving_lock
from transfer import clearing, jobs
from web.refusals import Refused

log = logging.getLogger(__name__)

OLDER_SERVER = "An older Checkroom is running on this data. Restart it, then try again."


def bring_up_to_date() -> None:
    """Every command that reads the database calls this first."""
    call_command("migrate", verbosity=0, skip_checks=True)
    clearing.sweep()
    jobs.discard_old_jobs()


def guard_migration(plan: list[Any], **_: Any) -> None:
    """Hears `pre_migrate`, so that `manage.py migrate` cannot slip past it either."""
    applied = set(MigrationRecorder(connection).applied_migrations())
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
        path = backups.back_up(label="before-migration")
    except (Refused, OSError) as error:
        raise CommandError(f"The database must be backed up before an upgrade. {error}") from None
    log.warning("Backed up the database to %s before upgrading it.", path)


def unknown_migrations(applied: set[tuple[str, str]]) -> set[tuple[str, str]]:
    return applied - MigrationLoader(None).disk_migrations.keys()
