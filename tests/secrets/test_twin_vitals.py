"""An NPC's counters, and whatever happens to one who is off stage."""

import pytest

from tests import tables
from tests.characters.counting import change, key_of
from tests.secrets.moves import call, called, roll
from tests.secrets.twins import Twins

pytestmark = [pytest.mark.django_db, pytest.mark.walk]


@pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])
def test_an_npcs_counters_show_nothing_until_it_is_down(make_table):
    def script(t, secret):
        name, maximum = secret
        yield t.gm.do("add-counter", t.captain, name=name, maximum=maximum)
        yield t.gm.do("add-condition", t.captain, name="Prone")
        yield change(t.gm, t.captain, "-7", name)
        yield t.player.refused(
            "change-counter", t.captain, counter=key_of(t.captain, name), sign="-"
        )
        yield t.gm.do("duplicate-npc", t.captain)
        yield change(t.gm, t.captain, "0", name)
        yield change(t.gm, t.captain, "+20", name)

    Twins(script, (("HP", 8), ("Grit", 30)), make_table=make_table).assert_kept()


def test_an_npcs_numbers_show_nothing():
    def script(t, armour):
        yield t.gm.do("add-counter", t.captain, name="AC", kind="number", value=armour)
        yield change(t.gm, t.captain, "-4", "AC")

    twins = Twins(script, (4, 9))
    assert not twins.difference, twins.difference
    assert "AC 5" in twins.tables[1].gm.sees("vitals", twins.tables[1].captain)


def test_players_cannot_tell_whether_an_npc_has_counters():
    def script(t, has_one):
        yield has_one and t.gm.do("add-counter", t.captain, name="HP", maximum=9)
        yield t.gm.do("add-condition", t.captain, name="Prone")

    Twins(script, (True, False)).assert_kept()


def test_off_stage_falls_and_conditions_leave_no_trace(dice):
    dice.always(10)

    def script(t, is_busy):
        lurker = t.npc("Lurker", (12,) * 6, off_stage=True)
        yield t.gm.do("add-condition", t.ilse, name="Blessed", modifier=1)
        if is_busy:
            t.gm.do("add-counter", lurker, name="HP", maximum=9)
            change(t.gm, lurker, "0")
            t.gm.do("add-condition", lurker, name="Blessed", modifier=5)
            t.gm.do("add-condition", lurker, name="Unseen", edge="disadvantage", against="on")
        yield call(t, "Wisdom", t.ilse, target=lurker)
        yield t.player.do("answer-call", called(t.ilse))
        yield t.player.get("vitals", t.ilse)

    twins = Twins(script, (True, False))
    assert not twins.difference, twins.difference
    busy, _ = twins.tables
    assert "Unseen" in busy.gm.sees("vitals", busy.ilse)


def test_a_secret_roll_uses_up_no_condition(dice):
    dice.always(10)

    def script(t, rolls):
        yield t.gm.do("add-condition", t.ilse, name="Inspired", modifier=2, lasts="check")
        yield rolls and roll(t, t.gm, t.ilse, "Wisdom", audience="secret")

    Twins(script, (True, False)).assert_kept()
