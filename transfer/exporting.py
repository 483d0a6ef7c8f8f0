"""A campaign as one file, a row a line. It holds no key, link or invitation, and no sealed bid."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import msgspec
from django.db import connection, transaction

from campaigns.files import Export, lists_of
from campaigns.models import Campaign
from characters.models import Movement
from transfer import schema
from transfer.pacing import Report, unwatched
from web.values import row_of

ROWS_A_REPORT = 1_000


def export_campaign(campaign_id: int, file: IO[bytes], report: Report = unwatched) -> None:
    with _snapshot():
        campaign = Campaign.objects.get(pk=campaign_id)
        export = Export(campaign)
        lists = lists_of(campaign.game)
        ledger = Movement.objects.filter(character__campaign=campaign)
        total = campaign.entries.count() + ledger.count() + campaign.pictures.count()
        heading = {
            "format": schema.CAMPAIGN_FORMAT,
            "version": schema.VERSION,
            "campaign": row_of(campaign, schema.CampaignRow),
        }
        file.write(msgspec.json.encode(heading).removesuffix(b"}"))
        done = 0
        for each in lists:
            file.write(f',\n"{each.name}":['.encode())
            for place, row in enumerate(each.export(export)):
                file.write((b",\n" if place else b"\n") + msgspec.json.encode(row))
                if (done := done + 1) % ROWS_A_REPORT == 0:
                    report(min(done, total), total)
            file.write(b"\n]")
        file.write(b"}\n")
    report(total, total)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read within sees the database at one moment, and no writer waits for it."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # Not `atomic()`, which begins IMMEDIATE and so takes the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
