"""An NPC's sheet, saved for all its like."""

import pytest

from characters import counters
from tests.characters.sheets import keys, save
from tests.checks.taps import fresh
from tests.scenes.stage import called
from web.fingerprints import fingerprint

BUTTON = "Save for all like them"
HP = f"stated-{fingerprint('HP')}"


@pytest.fixture
def goblins(table):
    table.gm.do("make-npc", name="Goblin x3")
    return [called(table, name) for name in ("Goblin", "Goblin 2", "Goblin 3")]


def stated(npc):
    return {each.name: (each.value, each.maximum) for each in fresh(npc).counters}


def test_it_is_offered_only_to_an_npc_with_likes(table, goblins):
    assert BUTTON in table.gm.sees("edit-sheet", goblins[0])
    for other in (table.captain, table.ilse):
        assert BUTTON not in table.gm.sees("edit-sheet", other)


def test_they_take_what_changed_and_what_they_lack_and_keep_the_rest(table, goblins):
    first, second, third = goblins
    save(table.gm, first, agility=14, disciplines=keys(table, "Stealth"))
    save(table.gm, third, strength=18, agility=6, level=3)
    save(table.gm, first, strength=8, name="goblin", for_likes="on")
    second, third = fresh(second), fresh(third)
    assert (second.name, second.scores) == ("Goblin 2", {"Strength": 8, "Agility": 14})
    assert list(second.training) == keys(table, "Stealth")
    assert (third.scores, third.level) == ({"Strength": 8, "Agility": 6}, 3)
    assert fresh(table.captain).scores == table.captain.scores


def test_a_plain_save_leaves_them_alone(table, goblins):
    save(table.gm, goblins[0], strength=8)
    assert fresh(goblins[1]).scores == {}


def test_counters_go_too_and_the_wounded_stay_wounded(table, goblins):
    first, second, third = goblins
    counters.give(first, "HP", 7)
    counters.give(first, "AC", -1, is_number=True)
    counters.give(third, "HP", 9)
    counters.apply([(first, -2), (third, -6)])
    save(table.gm, first, for_likes="on")
    assert stated(second) == {"HP": (7, 7), "AC": (-1, 0)}
    assert stated(third) == {"HP": (3, 9), "AC": (-1, 0)}
    save(table.gm, first, for_likes="on", **{HP: 6})
    assert [stated(each)["HP"] for each in goblins] == [(5, 6), (6, 6), (3, 6)]
