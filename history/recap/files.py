"""What the GM has said of sessions and their recaps, in a campaign's file."""

from collections.abc import Iterator
from typing import ClassVar

from django.db.models import Q, QuerySet

from campaigns.files import Draft, Export, FileList, FileRows
from campaigns.models import Audience
from checks.models import CalledRoll
from history.models import RecapChoice, SessionName
from web.faults import clean_name, require
from web.text import NOTE_LENGTH
from web.values import Row, row_of


class SessionNameRow(Row, kw_only=True):
    long_texts: ClassVar = {"summary": NOTE_LENGTH}

    entry: int
    name: str = ""
    summary: str = ""


class SessionNames(FileList[SessionNameRow]):
    name, row, most = "session_names", SessionNameRow, 10_000

    def export(self, export: Export) -> Iterator[SessionNameRow]:
        for named in export.campaign.session_names.order_by("entry"):
            yield row_of(named, SessionNameRow, entry=export.entry_id(named.entry_id))

    def add(self, draft: Draft, row: SessionNameRow) -> None:
        entry_id = draft.entries.pk(row.entry, Audience.PUBLIC, "entry")
        require(not SessionName.objects.filter(entry=entry_id).exists(), "entry", "is there twice.")
        name = row.name and clean_name(row.name)
        draft.campaign.session_names.create(entry_id=entry_id, name=name, summary=row.summary)


class RecapChoiceRow(Row, kw_only=True):
    entry: int
    is_kept: bool


class RecapChoices(FileList[RecapChoiceRow]):
    name, row, most = "recap_choices", RecapChoiceRow, 1_000_000

    def export(self, export: Export) -> Iterator[RecapChoiceRow]:
        """A file holds no finished calls, so their rolls go as kept, unless they were voided."""
        campaign, public = export.campaign, Q(entry__audience=Audience.PUBLIC)
        called = CalledRoll.objects.filter(public, call__campaign=campaign)
        standing = called.exclude(pk__in=called.filter(entry__record__voided=True))
        choices = dict.fromkeys(standing.values_list("entry", flat=True), True)
        choices |= campaign.recap_choices.filter(public).values_list("entry", "is_kept")
        for pk, is_kept in sorted(choices.items()):
            yield RecapChoiceRow(entry=export.entry_id(pk) or 0, is_kept=is_kept)

    def load(self, draft: Draft, rows: FileRows[RecapChoiceRow]) -> None:
        choices = {
            draft.entries.pk(row.entry, Audience.PUBLIC, f"{path}.entry"): row.is_kept
            for path, row in rows
        }
        draft.insert(
            [
                RecapChoice(campaign=draft.campaign, entry_id=pk, is_kept=is_kept)
                for pk, is_kept in choices.items()
            ]
        )

    def to_clear(self, campaign_id: int) -> QuerySet[RecapChoice]:
        return RecapChoice.objects.filter(campaign=campaign_id)


SESSION_NAMES, RECAP_CHOICES = SessionNames(), RecapChoices()
