"""A GM's way from one campaign's scenes to another's, as the pages would send it."""

from typing import NamedTuple

from characters import counters
from tests.handouts.writing import write
from tests.pictures.drawn import portray, sent
from tests.scenes import stage
from tests.tables import text_of
from tests.transfer.moving import downloaded, upload


def by_hand(system, **lists):
    """The least that someone would write."""
    lists = {
        "skills": [],
        "characters": [{"id": "bat", "name": "Bat"}],
        "scenes": [{"name": "The belfry", "npcs": [{"character": "bat"}]}],
        **lists,
    }
    return {"format": "checkroom-adventure", "version": 3, "system": system, **lists}


def prepare(table):
    """Two scenes that share the captain, with one of everything, and a third apart."""
    gm = table.gm
    gm.do("new-skill", name="Rigging", ability="Wisdom", aim="U")
    scout = table.npc("Scout", (12,) * 6, ["Rigging"], off_stage=True)
    gm.do("new-move", scout, name="Cut loose", pick=table.pick("Rigging"), effect="1d6")
    gm.do("new-move", scout, name="Shove", pick="ability:Strength", effect="1d4")
    counters.give(stage.called(table, "Scout"), "HP", 9)
    counters.give(stage.called(table, "Scout"), "AC", -2, is_number=True)
    stage.write_note(gm, scout, gm_note="Afraid\nof heights")
    portray(gm, scout, "blue")
    written = {"title": "Dusk", "note": "Ropes", "picture": sent(gm, "green")}
    bridge = stage.prepare(table, "Bridge", ["Toll Captain", "Goblin x2"], ["Scout"], **written)
    ferry = stage.prepare(table, "Ferry", ["Toll Captain", "Ferryman"])
    stage.prepare(table, "Crypt", ["Ghoul"], picture=sent(gm, "black"))
    stage.ready(table, bridge, "Rigging", name="Spot the knot")
    stage.ready(table, bridge, "Endurance", name="Hold on", characters=[table.ilse.key])
    write(table, "The letter", colour="red", scenes=[bridge.key, ferry.key])
    write(table, "A stray map", colour="white")
    return bridge, ferry


def packed(table, *scenes):
    return downloaded(table.gm.page("download-adventure", scenes=[each.key for each in scenes]))


class SeenAdventure(NamedTuple):
    text: str
    stamp: str
    skills: list[str]


def preview(table, content):
    reply = table.gm.do("preview-adventure", file=upload(content))
    plan = reply.context["plan"]
    return SeenAdventure(text_of(reply), plan.stamp, [each.id for each in plan.new_skills])


def bring(table, content, **changes):
    seen = preview(table, content)
    fields = {"stamp": seen.stamp, "skills": seen.skills} | changes
    table.gm.do("bring-adventure", file=upload(content), **fields)
    return seen.text
