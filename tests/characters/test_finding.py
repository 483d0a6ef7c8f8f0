"""“Find or add an NPC”, and where those whom it adds belong."""

import pytest

from characters import counters
from tests.refusals import refusal
from tests.scenes.stage import called, on_stage, prepare


@pytest.mark.parametrize("typed", ["elod", "ÉLOD", "d'arc"])
def test_finding_needs_no_accent_or_curly_apostrophe(table, typed):
    table.npc("Élodie d’Arc", off_stage=True)
    assert "Élodie" in table.gm.sees("find-npcs", name=typed)


def test_enter_adds_nobody_while_someone_is_offered_and_add_does(table):
    table.npc("Smith", off_stage=True)
    scene = prepare(table, "Forge")
    for where in (["make-npc"], ["cast-by-name", scene]):
        assert "Did you mean Smith?" in refusal(table.gm, *where, name="Smit", unless_found=1)
    table.gm.do("make-npc", name="Tinker", unless_found=1)
    table.gm.do("make-npc", name="Smit")
    assert on_stage(table) == ["Toll Captain", "Tinker", "Smit"]


def test_whoever_is_made_or_duplicated_during_a_scene_belongs_to_it(table):
    scene = prepare(table, "Road", ["Goblin"])
    counters.give(called(table, "Goblin"), "HP", 7)
    table.gm.do("start-scene", scene)
    table.gm.do("duplicate-npc", called(table, "Goblin"))
    table.gm.do("make-npc", name="Wolf")
    table.gm.do("make-npc", name="Spy", off_stage=1)
    table.gm.do("make-npc", name="Dragon", for_later=1)
    table.gm.do("duplicate-npc", called(table, "Dragon"))
    parts = {part.npc.name: part.in_wings for part in scene.parts.all()}
    assert parts == {"Goblin": False, "Goblin 2": False, "Wolf": False, "Spy": True}
    counters.apply([(called(table, "Goblin 2"), -5)])
    table.gm.do("reset-scene", scene)
    assert called(table, "Goblin 2").counters[0].value == 7
    table.gm.do("dismiss-npc", called(table, "Spy"))
    assert (scene.parts.count(), "Spy" in table.gm.sees()) == (3, False)


def test_with_no_scene_one_added_off_stage_waits_in_the_wings_and_can_join_the_order(table):
    table.gm.do("make-npc", name="Spy", off_stage=1)
    table.gm.do("remove-scene", prepare(table, "Unused"))
    spy = called(table, "Spy")
    assert "Spy in the wings" in table.gm.sees()
    table.gm.do("start-fight", by="hand", characters=[table.ilse.key, spy.key])
    assert f"turns/{spy.key}/remove" in table.gm.get("turn-order").text
    assert "Spy" not in table.player.sees()


def test_the_wings_empty_by_hand_or_when_a_scene_starts(table):
    table.gm.do("make-npc", name="Spy x2", off_stage=1)
    table.gm.do("dismiss-npc", called(table, "Spy 2"))
    assert refusal(table.gm, "dismiss-npc", called(table, "Spy 2")) == "Spy 2 is not in the wings."
    assert table.gm.sees().count("in the wings") == 1
    table.gm.do("start-scene", prepare(table, "Road"))
    assert "Spy" not in table.gm.sees()
