"""A file becomes a new campaign, all or nothing.

One transaction would stop every other room for minutes. So the rows go in a few at a time, into a
campaign that has no seat and no invitation until the last step. What a failure leaves is cleared.
"""

from typing import IO

from django.db import transaction

from campaigns.keys import new_token
from campaigns.models import Campaign, Seat
from transfer import clearing
from transfer.faults import Fault, within
from transfer.importing import cast, history, waiting
from transfer.importing.draft import Draft
from transfer.pacing import Report, unwatched
from transfer.reading import Outline, read_campaign, read_row
from transfer.schema import CampaignRow
from web.refusals import Refused


def import_campaign(file: IO[bytes], report: Report = unwatched) -> Seat:
    """Returns the first GM's seat."""
    try:
        return _import(read_campaign(file), report)
    except Fault as fault:
        raise Refused(f"Nothing was imported. {fault}", "file") from None


def _import(outline: Outline, report: Report) -> Seat:
    with within("campaign"):
        draft = Draft(read_row(outline.campaign, CampaignRow))
    try:
        at_table = cast.add_seats(draft, outline)
        cast.add_skills(draft, outline)
        cast.add_characters(draft, outline)
        entries = history.add_history(draft, outline, report)
        waiting.add_waiting(draft, outline, entries)
    except BaseException:
        clearing.give_up_import(draft.campaign.pk)
        raise
    return _open(draft, at_table)


@transaction.atomic
def _open(draft: Draft, at_table: list[Seat]) -> Seat:
    campaign = draft.campaign
    draft.finish()
    campaign.seats.filter(pk__in=[seat.pk for seat in at_table]).update(removed=False)
    campaign.state, campaign.invitation = Campaign.State.READY, new_token()
    campaign.save(update_fields=["state", "invitation"])
    return campaign.seats.at_table().filter(is_gm=True).earliest("pk")
