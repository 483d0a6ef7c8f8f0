"""Which campaign a command's argument means."""

from pathlib import Path

from campaigns.imported_copies import copy_labels
from campaigns.models import Campaign
from hosting.shell import command_line
from web.refusals import Refused
from web.text import same_name, tidy

FILE_SUFFIXES = (".json", ".csv", ".tsv", ".xlsx", ".ods", ".md")


def find_campaign(typed: str, command: str) -> Campaign:
    typed = tidy(typed)
    campaigns = list(Campaign.objects.ready().order_by("pk"))
    if not campaigns:
        raise Refused("There are no campaigns here. Is --data-dir right?")
    found = [c for c in campaigns if not typed or same_name(typed, c.name) or c.key in typed]
    if len(found) == 1:
        return found[0]
    if found:
        problem = "Which campaign?"
    elif typed == "-" or Path(typed).suffix.lower() in FILE_SUFFIXES:
        meant = command_line("checkroom", command, "CAMPAIGN", typed)
        problem = f"The campaign comes before the file: {meant}"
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
