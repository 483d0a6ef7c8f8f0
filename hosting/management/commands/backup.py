from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.template.defaultfilters import pluralize

from hosting import automatic_backups, backups, soundness, sqlite_file
from hosting.files import destination
from hosting.management.base import HostCommand
from web.refusals import Refused


class Command(HostCommand):
    help = "Copies the SQLite database, also while Checkroom is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", help="a new file, or a folder (default: in the data folder)"
        )

    def handle(self, *args: Any, file: str | None, **kwargs: Any) -> None:
        soundness.require_whole()
        chosen = destination(file) if file else None
        if chosen and automatic_backups.would_be_thinned(chosen):
            raise Refused(f"{chosen} would be taken for an automatic backup. Choose another name.")
        path = backups.back_up(chosen)
        count, folder = sqlite_file.count_campaigns(path), settings.OPTIONS.data_dir
        self.stdout.write(f"Backed up {count} campaign{pluralize(count)} from {folder} to {path}")
        if not count:
            self.stderr.write("It is empty. Are --data-dir and DATABASE_URL the server's own?")
