"""One NPC's move, given to all its like."""

from campaigns import limits
from checks.moves.move import moves_of
from tests.refusals import refusal, status
from tests.scenes.stage import called

BUTTON = "Give to all like them"


def give(table, npc, name="Spear", effect="1d6"):
    table.gm.do("new-move", called(table, npc), name=name, effect=effect)
    return moves_of(called(table, npc))[-1].key


def formulas(table, name):
    return [(move.name, move.effect.formula) for move in moves_of(called(table, name))]


def test_one_tap_gives_it_to_all_like_npcs_in_place_of_its_namesake(table):
    table.gm.do("make-npc", name="Goblin x3", for_later=1)
    table.npc("Goblin Boss")
    give(table, "Goblin 3", "spear", "1d4")
    give(table, "Goblin 3", "Bite", "1")
    spear, goblin = give(table, "Goblin 2"), called(table, "Goblin 2")
    assert BUTTON in table.gm.sees("edit-sheet", goblin)
    table.gm.do("share-move", goblin, move=spear)
    assert formulas(table, "Goblin") == [("Spear", "1d6")]
    assert formulas(table, "Goblin 3") == [("spear", "1d6"), ("Bite", "1")]
    assert formulas(table, "Goblin Boss") == []
    assert BUTTON not in table.gm.sees("edit-sheet", goblin)
    assert "has Spear already" in refusal(table.gm, "share-move", goblin, move=spear)


def test_a_move_is_saved_or_changed_for_all_at_once(table):
    table.gm.do("make-npc", name="Goblin x2")
    goblin = called(table, "Goblin")
    assert "Save for all like them" in table.gm.get("new-move", goblin).text
    assert "Save for all" not in table.gm.get("new-move", table.captain).text
    table.gm.do("new-move", goblin, name="Spear", effect="1d6", for_likes="on")
    assert formulas(table, "Goblin 2") == [("Spear", "1d6")]
    spear = moves_of(called(table, "Goblin"))[0].key
    edit = {"shown": "{}", "changed": "effect", "effect": "1d8"}
    table.gm.do("edit-move", goblin, move=spear, for_likes="on", **edit)
    assert formulas(table, "Goblin 2") == [("Spear", "1d8")]


def test_it_is_not_offered_for_a_lone_npc_or_the_party(table):
    table.npc("Ilse 2")
    for name in ("Toll Captain", "Ilse"):
        spear = give(table, name)
        assert BUTTON not in table.gm.sees("edit-sheet", called(table, name))
    assert status(table.gm, "share-move", table.ilse, move=spear) == 404


def test_it_reaches_all_or_none(table):
    table.gm.do("make-npc", name="Goblin x3")
    for number in range(limits.MOVES):
        give(table, "Goblin 3", f"Trick {number}")
    said = refusal(table.gm, "share-move", called(table, "Goblin"), move=give(table, "Goblin"))
    assert (said, formulas(table, "Goblin 2")) == ("Goblin 3 has 30 moves, which is the most.", [])


def test_a_move_that_is_renamed_for_all_leaves_none_under_its_old_name(table):
    table.gm.do("make-npc", name="Goblin x2")
    give(table, "Goblin 2", "Sper", "1d4")
    give(table, "Goblin 2", "Bite", "1")
    edit = {"move": give(table, "Goblin", "Sper"), "shown": "{}", "changed": "name"}
    table.gm.do("edit-move", called(table, "Goblin"), name="Spear", for_likes="on", **edit)
    assert formulas(table, "Goblin 2") == [("Spear", "1d6"), ("Bite", "1")]
