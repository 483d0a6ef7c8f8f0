"""Sessions' names in a campaign's file."""

from collections.abc import Iterator

from campaigns.files import Draft, Export, FileList
from campaigns.models import Audience
from history.models import SessionName
from web.faults import clean_name, require
from web.values import Row


class SessionNameRow(Row, kw_only=True):
    entry: int
    name: str


class SessionNames(FileList[SessionNameRow]):
    name, row, most = "session_names", SessionNameRow, 10_000

    def export(self, export: Export) -> Iterator[SessionNameRow]:
        for named in export.campaign.session_names.order_by("entry"):
            yield SessionNameRow(entry=export.entry_id(named.entry_id) or 0, name=named.name)

    def add(self, draft: Draft, row: SessionNameRow) -> None:
        entry_id = draft.entries.pk(row.entry, Audience.PUBLIC, "entry")
        require(not SessionName.objects.filter(entry=entry_id).exists(), "entry", "is there twice.")
        draft.campaign.session_names.create(entry_id=entry_id, name=clean_name(row.name))


SESSION_NAMES = SessionNames()
