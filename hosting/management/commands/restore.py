from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from hosting import restoring
from hosting.management.base import HostCommand


class Command(HostCommand):
    help = "Puts a backup in the database’s place, while Checkroom is stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the backup")

    def handle(self, *args: Any, file: str, **kwargs: Any) -> None:
        kept = restoring.restore(Path(file).expanduser())
        self.stdout.write(f"Restored {file}.")
        if kept:
            self.stdout.write(f"What it replaced is kept in {kept}")
