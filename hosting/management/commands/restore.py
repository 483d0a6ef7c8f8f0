from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from hosting import restoring
from hosting.management.base import HostCommand
from hosting.shell import own_command


class Command(HostCommand):
    help = "Puts a backup in the database’s place, while Checkroom is stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", help="the backup (default: list them), or a replaced-DATE folder"
        )

    def handle(self, *args: Any, file: str | None, **kwargs: Any) -> None:
        named = Path(file).expanduser() if file else None
        replaced, can_be_undone, news = restoring.restore(named)
        self.stdout.write("\n".join([f"Restored {file}.", *news]))
        if replaced:
            self.stdout.write(f"What it replaced is kept in {replaced}")
        if replaced and can_be_undone:
            self.stdout.write(f"To undo this, run:\n  {own_command('restore', replaced.name)}")
