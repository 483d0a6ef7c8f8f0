"""A campaign as one file, a row a line. It holds no key, link or invitation, and no sealed bid."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

import msgspec
from django.db import connection, transaction

from campaigns.files import Export, FileList, lists_of
from campaigns.models import Campaign
from characters.models import Movement
from transfer import schema
from transfer.pacing import Report, unwatched
from web.values import row_of

ROWS_A_REPORT = 1_000


def export_campaign(campaign_id: int, file: IO[bytes], report: Report = unwatched) -> None:
    with snapshot():
        campaign = Campaign.objects.get(pk=campaign_id)
        export = Export(campaign)
        ledger = Movement.objects.filter(character__campaign=campaign)
        total = campaign.entries.count() + ledger.count() + campaign.pictures.count()
        write_file(
            file,
            schema.CAMPAIGN_FORMAT,
            {"campaign": row_of(campaign, schema.CampaignRow)},
            ((each, each.export(export)) for each in lists_of(campaign.game)),
            lambda done: report(min(done, total), total),
        )
    report(total, total)


def write_file(
    file: IO[bytes],
    format_name: str,
    heading: dict[str, object],
    lists: Iterable[tuple[FileList[Any], Iterable[object]]],
    report: Callable[[int], None] = lambda rows_done: None,
) -> None:
    opening = {"format": format_name, "version": schema.VERSION, **heading}
    file.write(msgspec.json.encode(opening).removesuffix(b"}"))
    done = 0
    for each, rows in lists:
        file.write(f',\n"{each.name}":['.encode())
        for place, row in enumerate(rows):
            file.write((b",\n" if place else b"\n") + msgspec.json.encode(row))
            if (done := done + 1) % ROWS_A_REPORT == 0:
                report(done)
        file.write(b"\n]")
    file.write(b"}\n")


@contextmanager
def snapshot() -> Iterator[None]:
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
