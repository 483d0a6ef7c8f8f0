"""Undo and a void leave a counter as it would be had the roll never been applied."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import counters
from characters.models import CounterChange
from tests.characters.counting import change, key_of
from tests.checks.moves.fights import give_hp, hp, marks, press
from tests.checks.taps import fresh


@pytest.fixture
def orc(table):
    orc = table.npc("Orc")
    give_hp(table, orc, 10)
    return orc


@pytest.fixture
def hit(table, orc, dice):
    def hit(amount, does="harms"):
        dice.load(amount)
        table.gm.do("send-line", text="1d20")
        entry = table.last_roll()
        table.gm.do("apply", entry, marks=[f"{orc.key}.0"], does=does)
        return entry

    return hit


def undo_refused(table, entry):
    return table.gm.refused("undo-apply", entry, marks=marks(table.gm, entry, "undo-apply"))


def test_voiding_a_hit_revives_nobody_whom_a_later_one_felled(table, orc, hit):
    first, _ = hit(4), hit(12)
    table.gm.do("void", first)
    assert (hp(orc), fresh(orc).is_down) == ([0], True)
    assert "up again" not in table.player.sees()
    assert "Orc: HP 6 → 0" in table.gm.sees()


@pytest.mark.parametrize("order", [1, -1])
def test_a_harm_and_a_heal_are_voided_in_either_order(table, orc, hit, order):
    for entry in [hit(6), hit(6, "heals")][::order]:
        table.gm.do("void", entry)
    assert hp(orc) == [10]


def test_typed_changes_and_maximums_since_are_still_made(table, orc, hit):
    entry = hit(7)
    for maximum in (8, 12):
        table.gm.do("edit-counter", orc, counter=key_of(orc), maximum=maximum)
    change(table.gm, orc, "-5")
    press(table.gm, entry, "undo-apply")
    assert hp(orc) == [3]


def test_after_a_set_nothing_moves_and_the_gm_is_told_why(table, orc, hit):
    entry = hit(4)
    change(table.gm, orc, "9")
    assert "Orc’s HP has since been set" in undo_refused(table, entry)
    table.gm.do("void", entry)
    table.gm.do("undo-void", entry)
    assert hp(orc) == [9]
    assert table.gm.sees().count("Orc’s HP has since been set") == 1
    assert "HP" not in table.player.sees()
    assert not CounterChange.objects.exists()


def test_a_refill_ends_the_replay_and_later_rolls_start_another(table, orc, hit):
    before = hit(4)
    counters.refill([fresh(orc)])
    after, _ = hit(2), hit(3)
    assert "set or refilled" in undo_refused(table, before)
    press(table.gm, after, "undo-apply")
    assert hp(orc) == [7]


def test_a_new_counter_of_the_old_name_is_untouched(table, orc, hit):
    entry = hit(7)
    table.gm.do("remove-counter", orc, counter=key_of(orc))
    give_hp(table, orc, 20)
    change(table.gm, orc, "-9")
    assert "Orc’s HP has since been removed" in undo_refused(table, entry)
    table.gm.do("void", entry)
    assert hp(orc) == [11]


def test_where_changes_were_not_kept_what_was_moved_is_moved_back(table, orc, hit):
    first, second = hit(3), hit(4)
    CounterChange.objects.all().delete()  # as an upgrade or an import leaves it
    table.gm.do("void", first)
    assert hp(orc) == [6]
    hit(12)
    table.gm.do("void", second)
    assert hp(orc) == [0]


def test_renaming_reads_and_writes_no_entry(table, orc, hit):
    hit(4)
    key = key_of(orc)
    with CaptureQueriesContext(connection) as queries:
        table.gm.do("edit-counter", orc, counter=key, name="Grit")
    assert fresh(orc).counters[0].name == "Grit"
    assert not [each for each in queries if "campaigns_entry" in each["sql"]]


@pytest.mark.parametrize("seed", range(5))
def test_any_undo_equals_a_fight_without_that_roll(orc, seed):
    chance, orc, standing = random.Random(seed), fresh(orc), []
    for step in range(40):
        rolls = [each for each in standing if "moved" in each]
        if rolls and chance.random() < 0.35:
            undone = chance.choice(rolls)
            standing.remove(undone)
            counters.undo([(orc, undone["moved"])], undone["roll"])
        elif chance.random() < 0.2:
            standing.append({"maximum": chance.randint(1, 15)})
            counters.set_maximum(orc, orc.counters[0], standing[-1]["maximum"])
        else:
            by, roll = chance.randint(-12, 12), str(step)
            standing.append({"by": by, "roll": roll, "moved": counters.apply([(orc, by)], roll)[0]})
        value = maximum = 10
        for each in standing:
            maximum = each.get("maximum", maximum)
            value = max(0, min(value + each.get("by", 0), maximum))
        assert hp(orc) == [value]
