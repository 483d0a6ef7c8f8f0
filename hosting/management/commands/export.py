import sys
from argparse import ArgumentParser
from typing import Any

from hosting import soundness, upgrading
from hosting.files import destination, new_file
from hosting.management.base import HostCommand
from hosting.management.campaign_names import find_campaign
from transfer.exporting import export_campaign
from web.downloads import file_name


class Command(HostCommand):
    help = "Writes one campaign to a JSON file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "campaign", nargs="?", help="its name, key or address (default: the only one)"
        )
        parser.add_argument(
            "file", nargs="?", help="a new file, or - for standard output (default: by name)"
        )

    def handle(self, *args: Any, campaign: str | None, file: str | None, **kwargs: Any) -> None:
        try:
            upgrading.bring_up_to_date()
        except soundness.Unwritable as problem:
            # Exporting only reads, and may save a campaign that no backup holds.
            self.stderr.write(f"{problem}\nTrying to export from it as it is.")
        chosen, report = find_campaign(campaign or "", "export"), self.progress("Exporting")
        if file == "-":
            export_campaign(chosen.pk, sys.stdout.buffer, report)
            return
        path = destination(file or ".")
        if path.is_dir():
            path /= file_name(chosen.name, "campaign.json")
        with new_file(path) as draft, draft.open("wb") as written:
            export_campaign(chosen.pk, written, report)
        self.stdout.write(f"Exported {chosen} to {path}")
