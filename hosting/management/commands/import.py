# ruff: noqa: N999 (Django names a command after its module)
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns.actions.links import make_link
from hosting import address, upgrading
from hosting.management.base import HostCommand
from transfer.importing import import_campaign


class Command(HostCommand):
    help = "Makes a new campaign from an export, and links to its GM’s seat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a file that `export` wrote")

    def handle(self, *args: Any, file: str, **kwargs: Any) -> None:
        with Path(file).expanduser().open("rb") as source:
            upgrading.bring_up_to_date()
            seat = import_campaign(source, self.progress("Importing"))
        link = address.for_links() + make_link(seat)
        self.stdout.write(f"Imported {seat.campaign}.")
        self.stdout.write(f"GM’s seat link (works once, for 7 days): {link}")
