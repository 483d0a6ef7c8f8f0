"""Handouts in a campaign's file. Each names the entries that show it."""

from collections.abc import Iterator
from typing import ClassVar

from django.db.models import QuerySet

from campaigns.files import CameFrom, Draft, Export, FileList, FileRows
from campaigns.models import Audience, Entry
from handouts import limits
from handouts.card import A_HANDOUT
from handouts.models import Handout, Showing
from web.faults import clean_name, require, within
from web.values import Row, row_of


class HandoutRow(Row, kw_only=True):
    long_texts: ClassVar = {"text": limits.TEXT_LENGTH}

    id: str
    title: str
    text: str = ""
    picture: str = ""
    came_from: CameFrom = ""
    shown_in: list[int] = []


class Handouts(FileList[HandoutRow]):
    name, row, most = "handouts", HandoutRow, limits.HANDOUTS

    def export(self, export: Export) -> Iterator[HandoutRow]:
        for handout in export.number(export.campaign.handouts.prefetch_related("showings")):
            yield row_of(
                handout,
                HandoutRow,
                id=export.id(Handout, handout.pk),
                picture=export.swap("picture", handout.picture, ""),
                shown_in=[export.entry_id(each.entry_id) for each in handout.showings.all()],
            )

    def load(self, draft: Draft, rows: FileRows[HandoutRow]) -> None:
        for batch in rows.batches():
            handouts = [_handout(draft, path, row) for path, row in batch]
            draft.insert(handouts)
            for (path, row), handout in zip(batch, handouts, strict=True):
                if row.shown_in:
                    with within(path), draft.writing():
                        _add_showings(draft, handout, row.shown_in)

    def to_clear(self, campaign_id: int) -> QuerySet[Handout]:
        return Handout.objects.filter(campaign=campaign_id)


HANDOUTS = Handouts()


def _handout(draft: Draft, path: str, row: HandoutRow) -> Handout:
    with within(path):
        handout = Handout(
            campaign=draft.campaign,
            title=clean_name(row.title, "title"),
            text=row.text,
            picture=draft.swap("picture", row.picture, "picture"),
            came_from=row.came_from,
        )
        draft.of(Handout).add(row.id, handout)
    return handout


def _add_showings(draft: Draft, handout: Handout, entry_ids: list[int]) -> None:
    for at, entry_id in enumerate(entry_ids):
        path = f"shown_in[{at}]"
        entry = Entry.objects.get(pk=draft.entries.pk(entry_id, A_HANDOUT, path))
        require(not Showing.objects.filter(entry=entry).exists(), path, "is there twice.")
        is_public = entry.audience == Audience.PUBLIC
        require(is_public or entry.seat_id, path, "must be public, or name a seat.")
        handout.showings.create(entry=entry, seat_id=None if is_public else entry.seat_id)
