"""A GM's way through the import, as the pages would send it."""

from django.core.files.uploadedfile import SimpleUploadedFile

from cast.lookup import all_npcs, scenes_by_npc
from tests.tables import text_of

ROSTER = """Name,STR,DEX,HP,Scene,Qty,Alignment,Notes
Toll Captain,,16 (+3),30,Bridge,,lawful,Hates flattery
Guard,12,12,10 (2d8+1),Bridge,2,,
Ferryman,-,9,,Ferry,,neutral,
Troll,+4,8,60,Ferry,,chaotic,
"""


class Previewed:
    """The preview's form, with what its controls hold."""

    def __init__(self, gm, rows, name=""):
        self.gm = gm
        brought = {"file": SimpleUploadedFile(name, rows)} if name else {"text": rows}
        self.key = gm.do("read-roster", **brought)["HX-Redirect"].split("/")[-2]
        self._take(gm.page("preview-roster", self.key))

    def change(self, **fields):
        self._take(self.gm.do("preview-roster", self.key, **self.fields | fields))
        return self

    def save(self, **fields):
        return self.gm.do("save-roster", self.key, **self.fields | fields)

    def refused(self, **fields):
        return self.gm.refused("save-roster", self.key, **self.fields | fields)

    def _take(self, reply):
        preview, self.text = reply.context["preview"], text_of(reply)
        self.fields = {
            "stamp": preview.plan.stamp,
            "tickable": preview.tickable,
            "has_header": "on" * preview.layout.has_header,
            "scores_are_meant": "on" * preview.layout.scores_are_meant,
            **{each.name: each.typed for row in preview.shown_rows() for each in row.fields},
            "rows": [row.number for row in preview.shown_rows() if row.is_ticked],
            **{f"column-{each.column}": each.meaning for each in preview.headings()},
        }


def bring_in(table, rows, name=""):
    Previewed(table.gm, rows, name).save(scores_are_meant="on")


def npcs(table):
    return {npc.name: npc for npc in all_npcs(table.campaign)}


def described(table):
    """All that a spreadsheet can say of each."""
    scenes = scenes_by_npc(table.campaign)
    return {
        name: (
            (npc.scores, npc.level, npc.sd_max, npc.gm_note),
            [(counter.name, counter.maximum) for counter in npc.counters],
            [scene.name for scene in scenes.get(npc.pk, ())],
        )
        for name, npc in npcs(table).items()
    }


def scenes_of(table, name):
    return described(table)[name][2]
