import sys
from argparse import ArgumentParser
from pathlib import Path
from shlex import quote
from typing import Any

from campaigns.imported_copies import copy_labels
from campaigns.models import Campaign
from hosting import database, soundness
from hosting.commands import HostCommand
from hosting.files import destination, new_file
from transfer.exporting import export_campaign, file_name
from web.refusals import Refused
from web.text import same_name, tidy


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
            database.bring_up_to_date()
        except soundness.Unwritable as problem:
            # Exporting only reads, and may save a campaign that no backup holds.
            self.stderr.write(f"{problem}\nTrying to export from it as it is.")
        chosen, report = _find(tidy(campaign or "")), self.progress("Exporting")
        if file == "-":
            export_campaign(chosen.pk, sys.stdout.buffer, report)
            return
        path = destination(file or ".")
        if path.is_dir():
            path /= file_name(chosen.name, "campaign")
        with new_file(path) as draft, draft.open("wb") as written:
            export_campaign(chosen.pk, written, report)
        self.stdout.write(f"Exported {chosen} to {path}")


def _find(typed: str) -> Campaign:
    campaigns = list(Campaign.objects.ready().order_by("pk"))
    if not campaigns:
        raise Refused("There are no campaigns here. Is --data-dir right?")
    found = [c for c in campaigns if not typed or same_name(typed, c.name) or c.key in typed]
    if len(found) == 1:
        return found[0]
    if found:
        problem = "Which campaign?"
    elif typed == "-" or Path(typed).suffix.lower() == ".json":
        problem = f"The campaign comes before the file: checkroom export CAMPAIGN {quote(typed)}"
    else:
        problem = f"No campaign is called “{typed}”."
    listing = _listing(found or campaigns)
    raise Refused(f"{problem}\nGive one of these, by its key or its name:\n{listing}")


def _listing(campaigns: list[Campaign]) -> str:
    copies = copy_labels(campaigns)
    lines = (
        f"  {c.key}  {c}  made {c.created_at:%Y-%m-%d %H:%M} UTC  {copies.get(c.pk, '')}"
        for c in campaigns
    )
    return "\n".join(map(str.rstrip, lines))
