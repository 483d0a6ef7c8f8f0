from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from hosting import restoring
from hosting.management.base import HostCommand


class Command(HostCommand):
    help = "Puts a backup in the database’s place, while Checkroom is stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the backup, or a replaced-DATE folder to undo")

    def handle(self, *args: Any, file: str, **kwargs: Any) -> None:
        replaced, news = restoring.restore(Path(file).expanduser())
        self.stdout.write("\n".join([f"Restored {file}.", *news]))
        if replaced:
            self.stdout.write(f"What it replaced is kept in {replaced}")
