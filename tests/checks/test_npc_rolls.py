import pytest

from tests.checks.taps import fresh, latest, roll
from tests.refusals import errors, refusal
from tests.tables import sd


def test_players_get_only_an_npcs_total_and_verdict(table, dice):
    dice.load(3, 12)
    attack = {"ability": "Agility", "target": table.ilse, "edge": "advantage", "sd_cost": 3}
    roll(table, table.gm, table.captain, "spell", **attack)
    assert latest(table.player) == "Toll Captain Spell attack against Ilse 14 Hits Ilse"
    assert "DC 14 (Agility 13, strain +1)" in latest(table.gm)
    assert sd(table.captain) == 3


def test_an_npcs_blank_score_is_asked_for_and_kept(dice, either):
    guard = either.npc("Guard")
    assert "Type the Strength of Guard." in either.gm.sees("gm-roller", guard)
    either.gm.sees("preview", guard, pick="ability:Strength", score=18)
    assert list(errors(either.gm, "roll", guard, pick="ability:Strength")) == ["score"]
    dice.always(4)
    roll(either, either.gm, guard, "Strength", score=12)
    roll(either, either.gm, guard, "Strength", score=18)
    assert fresh(guard).scores == {"Strength": 12}


def test_again_repeats_the_last_roll_with_new_dice(table, dice):
    assert refusal(table.gm, "roll-again", table.captain) == "Toll Captain has not rolled yet."
    dice.load(12, 2)
    roll(table, table.gm, table.captain, "attack", ability="Agility", target=table.ilse, modifier=1)
    table.gm.do("roll-again", table.captain)
    assert latest(table.player) == "Toll Captain Attack against Ilse 5 Misses Ilse"
    table.gm.do("remove-character", table.ilse)
    assert "no longer in the scene" in refusal(table.gm, "roll-again", table.captain)


def test_a_one_off_roll_needs_no_sheet(table, dice):
    dice.load(10)
    table.gm.do("one-off", name="A guard", title="Listen", score=14, level=5, proficient=1)
    assert latest(table.player) == "A guard Listen 16 Success"
    assert "+2 ability +4 proficient · DC 16" in latest(table.gm)
    assert table.campaign.characters.count() == 3


def test_a_one_off_roll_in_3d6_and_in_secret(roll_under, dice):
    before = roll_under.player.feed()
    dice.load(4, 4, 5)
    numbers = {"ability": 13, "ranks": 2, "skill_modifier": -1}
    roll_under.gm.do("one-off", name="A spy", audience="secret", **numbers)
    ending = "once revealed, players see only the total needs under 14 13 Success"
    assert ending in latest(roll_under.gm)
    assert roll_under.player.feed() == before


@pytest.mark.parametrize(("field", "typed"), [("name", " "), ("score", ""), ("level", 101)])
def test_a_bad_one_off_names_its_field(table, field, typed):
    data = {"name": "A guard", "score": 10, field: typed}
    assert list(errors(table.gm, "one-off", **data)) == [field]
