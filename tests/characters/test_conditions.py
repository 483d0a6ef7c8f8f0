"""Giving and removing conditions, remembering them, and counting their turns."""

import html
import json
import re

import pytest

from campaigns import limits
from characters import conditions
from rules.conditions import Condition, Edge
from tests.checks.taps import fresh


def give(person, character, name, **terms):
    person.do("add-condition", character, name=name, **terms)


def offered(person, character):
    """What each one-tap button in the drawer sends."""
    drawer = person.get("vitals", character).text
    return [json.loads(html.unescape(each)) for each in re.findall(r'hx-vals="([^"]*)"', drawer)]


def turns_left(character):
    return {each.name: each.turns for each in fresh(character).conditions}


def test_everyone_who_sees_the_bearer_sees_it_until_it_is_removed(table):
    give(table.gm, table.captain, " Prone ", lasts="turns", turns=2)
    assert "Toll Captain Prone · 2 turns" in table.player.sees()
    assert "not your" in table.player.refused("remove-condition", table.captain, name="Prone")
    table.gm.do("remove-condition", table.captain, name="Prone")
    assert "Prone" not in table.player.sees()
    assert "no longer has" in table.gm.refused("remove-condition", table.captain, name="Prone")


def test_the_same_condition_twice_is_there_once_as_it_was_last_given(table):
    give(table.player, table.ilse, "Blessed", modifier=1)
    give(table.gm, table.ilse, "blessed", modifier=2)
    assert fresh(table.ilse).conditions == (Condition("blessed", 2),)
    assert [each["modifier"] for each in offered(table.player, table.ilse)] == [2]


def test_one_that_was_used_before_is_given_again_whole(table):
    assert offered(table.other, table.marrow) == []
    terms = {"modifier": "−2", "edge": "advantage", "against": "on", "lasts": "turns", "turns": 3}
    give(table.gm, table.ilse, 'Caught "flat"', **terms)
    [button] = offered(table.other, table.marrow)
    table.other.do("add-condition", table.marrow, **button)
    expected = Condition('Caught "flat"', -2, Edge.ADVANTAGE, against=True, turns=3)
    assert fresh(table.marrow).conditions == (expected,)
    table.gm.do("forget-condition", name='caught "flat"')
    assert offered(table.gm, table.marrow) == []
    assert fresh(table.marrow).conditions == (expected,)


def test_the_campaign_remembers_the_latest(table, monkeypatch):
    monkeypatch.setattr(limits, "USED_CONDITIONS", 3)
    for name in "ABCAD":
        give(table.gm, table.ilse, name)
    assert [each["name"] for each in offered(table.gm, table.ilse)] == ["A", "C", "D"]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"name": " "}, "Type a name"),
        ({"modifier": "lots"}, "from −20 to 20"),
        ({"lasts": "turns", "turns": 0}, "from 1 to 99"),
        ({"lasts": "check"}, "no check would use it up"),
        ({"edge": "advantage"}, "not one of the choices"),
    ],
)
def test_bad_input_is_refused_with_its_cause(roll_under, terms, cause):
    table = roll_under
    assert cause in table.player.refused("add-condition", table.ilse, **{"name": "Odd"} | terms)
    assert fresh(table.ilse).conditions == ()


def test_a_character_bears_twelve_at_most(table):
    for number in range(12):
        give(table.gm, table.ilse, f"Curse {number}")
    assert "12 conditions" in table.gm.refused("add-condition", table.ilse, name="More")
    give(table.gm, table.ilse, "Curse 3", modifier=-1)
    assert len(fresh(table.ilse).conditions) == 12


def test_a_turn_under_way_does_not_count_and_back_returns_what_ran_out(table):
    ilse = table.ilse
    conditions.start_turn(ilse)
    give(table.gm, ilse, "Shaken", lasts="turns", turns=1)
    give(table.gm, ilse, "Slowed", lasts="turns", turns=2)
    conditions.end_turn(ilse)
    assert turns_left(ilse) == {"Shaken": 1, "Slowed": 2}
    conditions.start_turn(ilse)
    counted = conditions.end_turn(ilse)
    assert turns_left(ilse) == {"Slowed": 1}
    conditions.resume_turn(ilse, counted)
    assert turns_left(ilse) == {"Shaken": 1, "Slowed": 2}
    conditions.end_turn(ilse)
    assert turns_left(ilse) == {"Slowed": 1}


def test_back_leaves_alone_what_was_changed_by_hand_since(table):
    ilse = table.ilse
    for name in ("Removed", "Renewed"):
        give(table.gm, ilse, name, lasts="turns", turns=2)
    conditions.start_turn(ilse)
    counted = conditions.end_turn(ilse)
    table.gm.do("remove-condition", ilse, name="Removed")
    give(table.gm, ilse, "Renewed", lasts="turns", turns=5)
    conditions.resume_turn(ilse, counted)
    assert turns_left(ilse) == {"Renewed": 5}


def test_the_end_of_a_fight_ends_only_those_that_count_turns(table):
    give(table.gm, table.captain, "Shaken", lasts="turns", turns=4)
    give(table.gm, table.captain, "Cursed")
    give(table.gm, table.captain, "Inspired", modifier=1, lasts="check")
    conditions.end_fight(table.campaign)
    assert list(turns_left(table.captain)) == ["Cursed", "Inspired"]
