"""The feed. A file holds each entry's content, and its facts are worked out again on import."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any, get_origin

import msgspec
from django.db.models import QuerySet

from campaigns.files import A_ROLL, Draft, Export, FileList, FileRows
from campaigns.kinds import Kind, kinds_of
from campaigns.models import Audience, Entry, Seat
from campaigns.notices import BLANK, NoticeKind
from campaigns.systems import System
from transfer.limits import ROW_BYTES
from web.faults import Fault, require, within
from web.refusals import Refused
from web.values import Moment, Row


class EntryRow(Row, kw_only=True):
    """Each kind of entry adds a field for its content. A row fills exactly one of those."""

    id: int
    at: Moment
    audience: Audience = Audience.PUBLIC
    seat: str = ""
    amends: int | None = None


class Entries(FileList[EntryRow]):
    name, most, is_required, is_long = "entries", 1_000_000, True, True

    def row_for(self, game: System) -> Any:
        types: dict[str, list[Any]] = {}
        for kind in kinds_of(game.name).values():
            types.setdefault(kind.file_field, []).append(kind.content_type())
        fields = [(name, reduce(or_, [*each, None]), None) for name, each in types.items()]
        free = (kind.file_field for kind in kinds_of(game.name).values() if kind.has_free_text)
        namespace = {"long_texts": dict.fromkeys(free, ROW_BYTES)}
        return msgspec.defstruct(
            "EntryRow", fields, bases=(EntryRow,), namespace=namespace, kw_only=True
        )

    def export(self, export: Export) -> Iterator[EntryRow]:
        campaign = export.campaign
        row, kinds = self.row_for(campaign.game), kinds_of(campaign.system)
        columns = ("pk", "created_at", "audience", "seat", "amends", "kind", "facts", "record")
        found = campaign.entries.order_by("pk").values_list(*columns)
        for pk, at, audience, seat, amends, name, facts, record in found.iterator(500):
            if not (kind := kinds.get(name)):
                raise Refused(f"Nothing was exported: this Checkroom knows no “{name}” entry.")
            export.entry_pks.append(pk)
            yield row(
                id=len(export.entry_pks),
                at=at,
                audience=Audience(audience),
                seat=export.id(Seat, seat),
                amends=export.entry_id(amends),
                **{kind.file_field: kind.swapped(kind.read(facts, record), export.swap)},
            )

    def load(self, draft: Draft, rows: FileRows[EntryRow]) -> None:
        kinds: dict[str, dict[type, Kind[Any, Any]]] = {}
        for kind in kinds_of(draft.campaign.system).values():
            content = kind.content_type()
            kinds.setdefault(kind.file_field, {})[get_origin(content) or content] = kind
        for batch in rows.batches():
            made, amending = [], []
            for path, row in batch:
                with within(path):
                    kind, content = _content(row, kinds)
                    made.append(_entry(draft, row, kind, content))
                    if row.amends is not None:
                        require(
                            isinstance(kind, NoticeKind), "amends", "only a notice amends a roll."
                        )
                        amendable = "" if kind is BLANK else A_ROLL
                        place = draft.entries.place(row.amends, amendable, "amends")
                        amending.append((made[-1], place))
                    draft.entries.add(row.id, (*kind.traits(content), row.audience.value))
            with draft.writing():
                draft.entries.pks.extend(entry.pk for entry in Entry.objects.bulk_create(made))
                # Only now, since the amended roll may be in this same batch.
                for entry, place in amending:
                    Entry.objects.filter(pk=entry.pk).update(amends=draft.entries.pks[place])

    def to_clear(self, campaign_id: int) -> QuerySet[Entry]:
        return Entry.objects.filter(campaign=campaign_id).order_by("-pk")


ENTRIES = Entries()


def _content(
    row: EntryRow, kinds: dict[str, dict[type, Kind[Any, Any]]]
) -> tuple[Kind[Any, Any], Any]:
    filled = [field for field in kinds if getattr(row, field)]
    if len(filled) != 1:
        raise Fault("", f"must have exactly one of {', '.join(f'“{field}”' for field in kinds)}.")
    content = getattr(row, filled[0])
    return kinds[filled[0]][type(content)], content


def _entry(draft: Draft, row: EntryRow, kind: Kind[Any, Any], content: Any) -> Entry:
    if kind.is_always_public:
        require(row.audience == Audience.PUBLIC, "audience", f"a {kind.name} entry is public.")
    if kind.is_always_private:
        require(row.audience == Audience.PRIVATE, "audience", f"a {kind.name} entry is private.")
    entry = Entry(
        campaign_id=draft.campaign.pk,
        audience=row.audience.value,
        seat_id=draft.of(Seat).find(row.seat, "seat").pk if row.seat else None,
        created_at=row.at,
    )
    with within(kind.file_field):
        kind.check_in_file(content, draft.campaign)
        return kind.write(entry, kind.swapped(content, draft.swap))
