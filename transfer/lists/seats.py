from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns import limits
from campaigns.files import Draft, Export, FileList, FileRows
from campaigns.models import Receipt, Seat
from web.faults import Names, clean_name, require, within
from web.values import Row, row_of


class SeatRow(Row, kw_only=True):
    id: str
    name: str
    is_gm: bool = False
    removed: bool = False


class Seats(FileList[SeatRow]):
    name, row, is_required = "seats", SeatRow, True
    most = 10_000  # removed ones count, since their rolls still refer to them

    def export(self, export: Export) -> Iterator[SeatRow]:
        for seat in export.number(export.campaign.seats.all()):
            yield row_of(seat, SeatRow, id=export.id(Seat, seat.pk))

    def load(self, draft: Draft, rows: FileRows[SeatRow]) -> None:
        """All are stored as removed, which keeps the campaign shut until the import's last step."""
        names, at_table = Names(limits.MEMBERS), []
        for path, row in rows:
            with within(path):
                name = clean_name(row.name)
                seat = Seat(campaign=draft.campaign, name=name, is_gm=row.is_gm, removed=True)
                draft.of(Seat).add(row.id, seat)
                if not row.removed:
                    names.take(name)
                    at_table.append(seat)
        require(any(seat.is_gm for seat in at_table), "seats", "one of them must be a GM’s.")
        draft.insert(draft.of(Seat).all())
        for seat in at_table:
            seat.removed = False  # not saved yet

    def to_clear(self, campaign_id: int) -> QuerySet[Receipt]:
        return Receipt.objects.filter(seat__campaign=campaign_id)


SEATS = Seats()
