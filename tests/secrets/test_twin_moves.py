"""An NPC's moves, and what a roll did to its counters, are the GM's."""

import pytest

from tests.checks.moves.fights import aim, ambush, cast_fire_fan, give_hp, press
from tests.secrets.tabs import Tab, push_to
from tests.secrets.twins import Twins

pytestmark = pytest.mark.walk


def test_an_npcs_moves_even_with_its_sheet_open(db, dice):
    def script(table, name):
        table.gm.do("open-sheet", table.captain)
        yield
        if name:
            table.gm.do("new-move", table.captain, name=name, pick="action:attack", effect="1d6")
        yield

    Twins(script, ("Halberd", "")).assert_kept()


def test_the_formula_of_an_npcs_effect(db, dice):
    def script(table, secret):
        formula, face = secret
        table.gm.do("new-move", table.captain, name="Sweep", pick="action:attack", effect=formula)
        dice.load(20, 1, face)
        yield table.gm.do("roll", table.captain, **aim("Sweep", table.ilse, table.marrow))

    Twins(script, (("1d6+2", 3), ("1d12", 5))).assert_kept()


@pytest.mark.parametrize("secrets", [((8, True), (30, True)), ((8, True), (0, False))])
def test_whether_and_how_far_an_npcs_counter_moved(db, dice, secrets):
    def script(table, secret):
        guards_hp, is_applied = secret
        ambush(table, guards_hp)
        entry = cast_fire_fan(table, dice, (20, 1, 1, 4, 3))
        yield
        for button in ("apply", "undo-apply", "apply") * is_applied:
            press(table.gm, entry, button)
        yield
        yield table.gm.do("reveal-numbers", entry)
        yield table.gm.do("void", entry)

    Twins(script, secrets).assert_kept()


def test_whom_a_free_roll_was_applied_to(db, dice):
    def script(table, has_hp):
        if has_hp:
            give_hp(table, table.captain, 9)
        dice.load(3)
        yield table.player.do("send-line", text="1d6")
        if has_hp:
            table.gm.do("apply", table.last_roll(), marks=[f"{table.captain.key}.0"])
        yield

    Twins(script, (True, False)).assert_kept()


def test_a_secret_change_sends_nothing_after_a_move_has_a_new_target(table, dice):
    dice.always(10)
    table.player.do("new-move", table.ilse, name="Rapier", pick="action:attack", effect="1d8")
    tab = Tab(table.player)
    push_to([tab])
    table.player.do("roll", table.ilse, **aim("Rapier", table.captain))
    push_to([tab])
    give_hp(table, table.captain, 9)
    assert push_to([tab]) == [[]]
