import logging
from contextlib import nullcontext
from typing import Any

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from hosting import backups, serving_lock
from transfer import clearing, jobs
from web.refusals import Refused

log = logging.getLogger(__name__)

OLDER_SERVER = "An older Checkroom is running on this data. Restart it, then try again."


def bring_up_to_date(*, is_server: bool = False) -> None:
    """Every command that reads the database calls this first."""
    migrations = MigrationExecutor(connection)
    may_break_a_server = not is_server and migrations.migration_plan(
        migrations.loader.graph.leaf_nodes()
    )
    with serving_lock.alone(OLDER_SERVER) if may_break_a_server else nullcontext():
        call_command("migrate", verbosity=0, skip_checks=True)
    clearing.sweep()
    jobs.discard_old_jobs()


def guard_migration(plan: list[Any], **_: Any) -> None:
    """Hears `pre_migrate`, so that `manage.py migrate` cannot slip past it either."""
    applied = set(MigrationRecorder(connection).applied_migrations())
    if backups.unknown_migrations(applied):
        raise CommandError(
            "A newer Checkroom has used this database. Upgrade this one, or restore a backup."
        )
    if not (plan and applied) or connection.vendor != "sqlite":
        return
    try:
        path = backups.back_up(label="before-migration")
    except (Refused, OSError) as error:
        raise CommandError(f"The database must be backed up before an upgrade. {error}") from None
    log.warning("Backed up the database to %s before upgrading it.", path)
