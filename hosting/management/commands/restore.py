from pathlib import Path
from typing import Any

from hosting import backups
from hosting.commands import TransferCommand


class Command(TransferCommand):
    def handle(self, *args: Any, file: str, **kwargs: Any) -> None:
        kept = backups.restore(Path(file).expanduser())
        self.stdout.write(f"Restored {file}.")
        if kept:
            self.stdout.write(f"What it replaced is kept in {kept}")
