"""Making a campaign takes longer than most tests do, so a process makes it once and copies it."""

from copy import deepcopy

from django.apps import apps
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection, transaction


class Snapshot:
    """Takes every row out of the database, and keeps them with the object that stands for them.

    No database gives an id twice, so the rows fit in beside whatever a test has made.
    """

    def __init__(self, thing):
        self._thing, self._rows = thing, every_row()
        call_command("flush", interactive=False, reset_sequences=False)

    def restore(self):
        cache.clear()  # it remembers earlier copies, which had the same keys
        with transaction.atomic(), connection.cursor() as cursor:
            for model, rows in self._rows.items():
                slots = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(
                    f"INSERT INTO {model._meta.db_table} VALUES ({slots})",
                    [[*row.values()] for row in rows],
                )
        return deepcopy(self._thing)


def every_row():
    """By model, for each model that has any."""
    found = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY 1")
            columns = [column[0] for column in cursor.description]
            if rows := cursor.fetchall():
                found[model] = [dict(zip(columns, row, strict=True)) for row in rows]
    return found
