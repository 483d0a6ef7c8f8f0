"""What a condition does to a check, from its preview to its stored card."""

import pytest

from characters import conditions
from rules.conditions import Condition, Edge
from tests.checks.taps import call, challenge, fresh, latest, lock, preview, roll

BLESSED, SHAKEN = Condition("Blessed", 1), Condition("Shaken", -2)
BLINDED = Condition("Blinded", edge=Edge.DISADVANTAGE)
PRONE = Condition("Prone", edge=Edge.ADVANTAGE, against=True)
INSPIRED = Condition("Inspired", 2, once=True)
MARKED = Condition("Marked", 3, against=True, once=True)


def give(character, *given):
    for condition in given:
        conditions.give(fresh(character), condition)


def borne(character):
    return [condition.name for condition in fresh(character).conditions]


def test_modifiers_add_up_and_are_named(table, dice):
    assert "25%" in preview(table, table.player, table.ilse, "Agility")
    give(table.ilse, BLESSED, SHAKEN)
    for shown in (preview(table, table.player, table.ilse, "Agility"), table.player.sees()):
        assert "+1 Agility +1 Blessed −2 Shaken · DC 17 20%" in shown
    dice.load(17)
    roll(table, table.player, table.ilse, "Agility")
    assert "+1 Agility +1 Blessed −2 Shaken" in latest(table.other)
    assert table.last_roll().facts["sentence"] == "Ilse, Agility: 17, success."


def test_a_conditions_disadvantage_cancels_a_picked_advantage(table, dice):
    give(table.ilse, BLINDED, Condition("Dazzled", edge=Edge.DISADVANTAGE))
    dice.load(18, 3, 17)
    roll(table, table.player, table.ilse, "Agility")
    assert "disadvantage: Blinded, Dazzled" in latest(table.player)
    assert table.last_roll().facts["sentence"] == "Ilse, Agility: 4, failure."
    roll(table, table.player, table.ilse, "Agility", edge="advantage")
    assert "advantage and disadvantage cancel: Blinded, Dazzled" in latest(table.player)
    assert table.last_roll().record["faces"] == [17]


def test_in_3d6_it_moves_the_target_and_a_correction_keeps_it(roll_under, dice):
    table = roll_under
    give(table.ilse, Condition("Wounded", -2))
    assert "under 12" in preview(table, table.player, table.ilse, "Dexterity")
    dice.load(4, 4, 4)
    roll(table, table.player, table.ilse, "Dexterity")
    assert "14 from Dexterity −2 Wounded" in latest(table.player)
    assert table.last_roll().facts["sentence"] == "Ilse, Dexterity: 12, failure."
    conditions.clear(fresh(table.ilse))
    table.gm.do("correct", table.last_roll(), version=1, ability=17, difficulty=1)
    [result] = table.last_roll().facts["results"]
    assert ("Wounded" in result["sum"], result["verdict"]) == (True, "success")


def test_one_against_its_bearer_sways_others_and_not_the_bearer_or_a_helper(table):
    give(table.marrow, PRONE)
    attack = preview(table, table.player, table.ilse, "Strength", target=table.marrow)
    assert "advantage: Prone" in attack
    assert "Prone" not in preview(table, table.other, table.marrow, "Strength")
    helping = preview(table, table.player, table.ilse, "Strength", target=table.marrow, helping=1)
    assert "uncontested" in helping
    assert "Prone" not in helping


def test_a_called_roll_names_it_and_uses_it_up(table, dice):
    give(table.ilse, INSPIRED)
    [called] = call(table, "Agility", table.ilse, dc=12)
    assert "The GM calls on Ilse: Agility Open d20 +1 Agility +2 Inspired" in table.player.sees()
    dice.load(9)
    table.player.do("answer-call", called)
    assert table.last_roll().facts["sentence"] == "Ilse, Agility: 12, success."
    assert borne(table.ilse) == []


def test_the_next_check_is_the_next_that_it_sways(table, dice):
    give(table.marrow, MARKED, INSPIRED, BLESSED)
    dice.load(5, 5, 5)
    table.other.do("send-line", text="1d20", character=table.marrow)
    assert table.last_roll().facts["results"][0]["total"] == 5
    roll(table, table.other, table.marrow, "Perception")  # passive, with no die to sway
    assert borne(table.marrow) == ["Marked", "Inspired", "Blessed"]
    roll(table, table.other, table.marrow, "Agility")
    assert borne(table.marrow) == ["Marked", "Blessed"]
    roll(table, table.player, table.ilse, "Strength", target=table.marrow)
    assert "+3 Marked" in latest(table.player)
    assert borne(table.marrow) == ["Blessed"]


@pytest.mark.parametrize(("audience", "left"), [("secret", 2), ("public", 0)])
def test_a_secret_roll_uses_up_nothing(table, dice, audience, left):
    give(table.captain, INSPIRED)
    give(table.ilse, MARKED)
    dice.load(5)
    roll(table, table.gm, table.captain, "Strength", target=table.ilse, audience=audience)
    assert "+2 Inspired +3 Marked" in latest(table.gm)
    assert len(borne(table.captain) + borne(table.ilse)) == left


def test_a_blind_check_uses_it_up_even_with_no_dice(table):
    give(table.marrow, INSPIRED)
    roll(table, table.other, table.marrow, "Perception", audience="blind")
    assert "No roll needed" in latest(table.gm)
    assert borne(table.marrow) == []


def test_a_contest_takes_both_sides_conditions_as_they_are_when_it_is_rolled(table, dice):
    give(table.marrow, INSPIRED)
    give(table.ilse, MARKED)
    before = preview(table, table.other, table.marrow, "Strength", target=table.ilse, contest=1)
    assert "+2 Inspired +3 Marked" in before
    marrows, ilses = challenge(table)
    assert "For Marrow: Inspired (+2), Marked (+3)" in table.other.sees()
    lock(table, table.player, ilses)
    give(table.ilse, BLINDED)
    dice.load(5, 20, 14)
    lock(table, table.other, marrows)
    assert table.last_roll().facts["sentence"] == "Contest: Marrow 15, Ilse 14, Marrow wins."
    assert (borne(table.marrow), borne(table.ilse)) == ([], ["Blinded"])
