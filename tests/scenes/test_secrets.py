"""Campaigns that differ in anything prepared send players the same bytes."""

import pytest

from tests import tables
from tests.scenes.stage import called, prepare, ready, write, write_note
from tests.secrets.twins import Twins


@pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])
@pytest.mark.walk
def test_what_is_prepared(db, make_table):
    def script(table, is_rich):
        name, wings = ("The traitor strikes", ["Scout"]) if is_rich else ("Lunch", [])
        scene = prepare(table, name, ["Toll Captain", "Guard"], wings, title="The bridge")
        yield
        if is_rich:
            write(table, scene, note="The ropes are cut in round 3")
            ready(table, scene, "Wisdom", name="Spot the ropes")
            write_note(table.gm, table.captain, gm_note="Hates flattery")
            write_note(table.gm, table.ilse, gm_note="Is the heir")
            write_note(table.other, table.marrow, player_note="Took the purse")
            table.gm.do("copy-scene", scene)
        yield
        table.gm.do("start-scene", scene)
        yield
        if is_rich:
            table.gm.do("cast-by-name", scene, name="Archer")
            table.gm.do("drop-from-scene", scene, npc=called(table, "Guard"))
            table.gm.do("reset-scene", scene)
            table.gm.do("save-stage", name="As it stands")
        yield

    Twins(script, (True, False), make_table=make_table).assert_kept()
