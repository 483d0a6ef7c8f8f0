"""In a campaign's file: what each seat has chosen, and the whispers that wait for it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from campaigns.files import Draft, Export, FileList
from campaigns.models import Audience, Seat
from checks.actions.choosing import ONE_OFF
from checks.whispers.actions import MOST_WAITING
from web.values import Row


class ChoicesRow(Row, kw_only=True):
    seat: str
    playing: str = ""
    audiences: dict[str, Audience] = {}
    unseen_whispers: Annotated[list[int], Meta(max_length=MOST_WAITING)] = []


class SeatChoices(FileList[ChoicesRow]):
    """Apart from the seats, since they name characters and entries, which come later."""

    name, row, most = "seat_choices", ChoicesRow, 10_000

    def export(self, export: Export) -> Iterator[ChoicesRow]:
        for seat in export.campaign.seats.at_table():
            unseen = export.campaign.entries.filter(key__in=seat.unseen_whispers).order_by("pk")
            audiences = {
                key if key == ONE_OFF else export.swap("character", key, ""): Audience(audience)
                for key, audience in seat.audiences.items()
            }
            row = ChoicesRow(
                seat=export.id(Seat, seat.pk),
                playing=export.swap("character", seat.playing, ""),
                audiences=dict(sorted(audiences.items())),
                unseen_whispers=[export.entry_id(entry.pk) or 0 for entry in unseen.only("pk")],
            )
            if row != ChoicesRow(seat=row.seat):
                yield row

    def add(self, draft: Draft, row: ChoicesRow) -> None:
        seat = draft.of(Seat).find(row.seat, "seat")
        seat.playing = draft.swap("character", row.playing, "playing")
        seat.audiences = {
            key if key == ONE_OFF else draft.swap("character", key, "audiences"): audience.value
            for key, audience in row.audiences.items()
        }
        pks = [
            draft.entries.pk(each, Audience.PRIVATE, "unseen_whispers")
            for each in row.unseen_whispers
        ]
        unseen = draft.campaign.entries.filter(pk__in=pks).order_by("pk")
        seat.unseen_whispers = list(unseen.values_list("key", flat=True))
        seat.save(update_fields=["playing", "audiences", "unseen_whispers"])


SEAT_CHOICES = SeatChoices()
