"""Which spreadsheet row made each NPC, in a campaign's file."""

from collections.abc import Iterator

from campaigns import limits
from campaigns.files import Draft, Export, FileList
from cast.limits import ROWS
from cast.models import Origin
from characters.models import Character
from rules.limits import Limits
from web.faults import clean_name, require, require_within
from web.values import Row, row_of


class OriginRow(Row, kw_only=True):
    character: str
    name: str
    scene: str = ""
    order: int = 0
    content: str = ""
    note: str = ""


class Origins(FileList[OriginRow]):
    name, row, most = "origins", OriginRow, limits.CHARACTERS

    def export(self, export: Export) -> Iterator[OriginRow]:
        found = Origin.objects.filter(npc__campaign=export.campaign, npc__removed=False)
        for origin in found.order_by("pk"):
            yield row_of(origin, OriginRow, character=export.id(Character, origin.npc_id))

    def add(self, draft: Draft, row: OriginRow) -> None:
        npc = draft.of(Character).find(row.character, "character")
        require(npc.is_npc, "character", f"{npc} is not an NPC.")
        require(not Origin.objects.filter(npc=npc).exists(), "character", "is there twice.")
        require_within(Limits(0, ROWS), row.order, "order")
        Origin.objects.create(
            npc=npc,
            name=clean_name(row.name),
            scene=row.scene and clean_name(row.scene, "scene"),
            order=row.order,
            content=row.content,
            note=row.note,
        )


ORIGINS = Origins()
