"""A campaign as one file, a row a line. It holds no key, link or invitation, and no sealed bid."""

from typing import IO

import msgspec
from django.utils.text import slugify

from campaigns.files import Export, lists_of
from campaigns.models import Campaign
from transfer import schema
from transfer.lists.ledger import LEDGER
from transfer.pacing import Report, snapshot, unwatched
from web.values import row_of

ROWS_A_REPORT = 1_000


def export_campaign(campaign_id: int, file: IO[bytes], report: Report = unwatched) -> None:
    with snapshot():
        campaign = Campaign.objects.get(pk=campaign_id)
        export = Export(campaign)
        lists = lists_of(campaign.game)
        total = campaign.entries.count() + LEDGER.to_clear(campaign_id).count()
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


def file_name(name: str, kind: str) -> str:
    return f"{slugify(name, allow_unicode=True) or 'checkroom'}.{kind}.json"
