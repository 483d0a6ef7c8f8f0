"""Gold, AC and the like: counters with no maximum."""

import pytest

from characters import counters
from characters.counters import Unmoved
from characters.models import Character
from tests.characters.counting import change, key_of
from tests.checks.taps import fresh


def add(table, character, name="Gold", value=140):
    table.gm.do("add-counter", character, name=name, kind="number", value=value)


def stated(character):
    return {each.name: each.stated for each in fresh(character).counters}


@pytest.mark.parametrize(
    ("before", "typed", "button", "after"),
    [
        (140, "-7", "", 133),
        (140, "200000", "+", 200140),
        (140, "150", "-", -10),
        (140, "12", "", 12),
        (4, "−2", "=", -2),
        (4, "0", "=", 0),
        ("", "2", "-", -2),
        ("", "0", "", 0),
    ],
)
def test_a_number_is_typed_or_stepped_past_zero(table, before, typed, button, after):
    add(table, table.ilse, value=before)
    change(table.player, table.ilse, typed, "Gold", sign=button)
    assert stated(table.ilse) == {"Gold": after}


@pytest.mark.parametrize(
    ("typed", "cause"), [("5/10", "has no maximum"), ("+999999", "from −999999 to 999999")]
)
def test_what_a_number_cannot_hold_is_refused(table, typed, cause):
    add(table, table.ilse)
    gold = key_of(table.ilse, "Gold")
    assert cause in table.player.refused("change-counter", table.ilse, counter=gold, amount=typed)
    assert stated(table.ilse) == {"Gold": 140}


def test_a_counter_without_a_maximum_is_pointed_to_numbers(table):
    assert "choose Number" in table.player.refused("add-counter", table.ilse, name="Gold")


def test_a_number_takes_no_damage_and_puts_nobody_down(table):
    add(table, table.ilse, value=0)
    assert not fresh(table.ilse).is_down
    assert counters.apply([(fresh(table.ilse), -3)]) == [Unmoved(why="Ilse has no counter")]
    assert not Character.objects.with_a_counter().exists()
    table.gm.do("add-counter", table.ilse, name="HP", maximum=10)
    table.gm.do("put-counter-first", table.ilse, counter=key_of(table.ilse, "Gold"))
    counters.apply([(fresh(table.ilse), -3)])
    assert [(each.name, each.value) for each in fresh(table.ilse).counters] == [
        ("HP", 7),
        ("Gold", 0),
    ]
    assert list(Character.objects.with_a_counter()) == [table.ilse]


def test_no_reset_refills_a_number_and_a_duplicate_keeps_it(table):
    add(table, table.captain, "AC", -2)
    counters.refill([fresh(table.captain)])
    table.gm.do("duplicate-npc", table.captain)
    assert stated(table.captain) == stated(Character.objects.latest("pk")) == {"AC": -2}


def test_new_sheets_start_with_numbers_and_a_blank_one_is_not_zero(table):
    table.gm.do("starting-counters", name="AC", kind="number", for_all="on")
    table.gm.do("starting-counters", name="Gold", kind="number", value=0, for_all="on")
    table.gm.do("starting-counters", name="HP", for_all="on")
    table.gm.do("make-npc", name="Orc")
    for character in (table.ilse, Character.objects.get(name="Orc")):
        assert list(stated(character).items()) == [("HP", None), ("AC", None), ("Gold", 0)]
        assert fresh(character).first_counter.name == "HP"
