"""A file becomes a new campaign, all or nothing.

One transaction would stop every other room for minutes. So the rows go in a few at a time, into a
campaign that has no seat and no invitation until the last step. What a failure leaves is cleared.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.db import transaction
from django.utils import timezone

from campaigns.files import Draft, every_list, lists_of
from campaigns.keys import new_token
from campaigns.models import Campaign, Seat
from campaigns.systems import SYSTEMS
from transfer import clearing
from transfer.met import mark_met
from transfer.models import Importing
from transfer.pacing import Pacer, Report, unwatched
from transfer.reading import RawRows, read_campaign, read_row
from transfer.schema import CampaignRow
from web.faults import Fault, chosen_among, clean_name, require, require_among, within
from web.refusals import Refused
from web.values import fields_of

GIVEN_UP = "The import stood still for so long that it was cleared away. Try again."


def import_campaign(file: IO[bytes], report: Report = unwatched) -> Seat:
    """Returns the first GM's seat."""
    try:
        outline = read_campaign(file)
        with within("campaign"):
            draft = _begin(read_row(outline.campaign, CampaignRow))
        try:
            _fill(draft, outline, report)
        except BaseException:
            clearing.give_up_import(draft.campaign.pk)
            raise
        return _open(draft)
    except Fault as fault:
        raise Refused(f"Nothing was imported. {fault}", "file") from None


def _begin(row: CampaignRow) -> Draft:
    require_among(SYSTEMS, row.system, "system")
    known = sorted(SYSTEMS[row.system].house_rules)
    row.house_rules = chosen_among(known, row.house_rules, "house_rules")
    row.name = clean_name(row.name)
    campaign = Campaign(state=Campaign.State.IMPORTING, invitation=None, **fields_of(row))
    pacer = Pacer()
    with pacer.turn():
        campaign.save()
        Importing.objects.create(campaign=campaign)
    mark = Importing.objects.filter(campaign=campaign)

    @contextmanager
    def writing() -> Iterator[None]:
        """One short transaction, which also shows that this import is alive."""
        with pacer.turn():
            require(mark.update(seen_at=timezone.now()), "", GIVEN_UP)
            yield

    return Draft(campaign, writing)


def _fill(draft: Draft, outline: Any, report: Report) -> None:
    game = draft.campaign.game
    lists = {each: RawRows(outline, each, game) for each in every_list()}
    done, total = 0, sum(len(rows) for each, rows in lists.items() if each.is_long)

    def count(rows: int) -> None:
        nonlocal done
        report(done := done + rows, total)

    for each, rows in lists.items():
        if each.is_long:
            rows.after_batch = count
        if each in lists_of(game):
            each.load(draft, rows)
        else:
            require(not rows, each.name, "must be left out in this system.")
    if outline.version < 3:
        mark_met(draft.campaign)


@transaction.atomic
def _open(draft: Draft) -> Seat:
    campaign = draft.campaign
    require(Importing.objects.filter(campaign=campaign).delete()[0], "", GIVEN_UP)
    at_table = [seat.pk for seat in draft.of(Seat).all() if not seat.removed]
    campaign.seats.filter(pk__in=at_table).update(removed=False)
    campaign.state, campaign.invitation = Campaign.State.READY, new_token()
    campaign.save(update_fields=["state", "invitation"])
    return campaign.seats.at_table().filter(is_gm=True).earliest("pk")
