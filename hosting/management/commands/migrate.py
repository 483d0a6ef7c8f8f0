from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from hosting import data_folder, soundness, sqlite_file, upgrading


class Command(migrate.Command):
    """Every start comes through here. It looks before Django connects, which can already harm."""

    def execute(self, *args: Any, **options: Any) -> None:
        soundness.require_writable()
        soundness.require_whole()
        with upgrading.all_or_nothing():
            super().execute(*args, **options)
        if connection.vendor == "sqlite" and connection.introspection.table_names():
            data_folder.mark_as_used(sqlite_file.live().parent)
