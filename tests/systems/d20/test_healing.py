"""Healing one's own side is uncontested. Marrow has Knowledge 16, so his DC is 14."""

import pytest

from tests.checks.moves.fights import aim, card
from tests.checks.taps import preview, rewrite, roll

SPELL = {"ability": "Knowledge"}


@pytest.fixture
def friends(table):
    rewrite(table.ilse, Agility=10)
    quick = table.character(table.player, "Quick", (10, 18, 18, 10, 10, 10))
    return [table.ilse.key, quick.key]


def goals(table):
    return [each["goal"] for each in table.last_roll().facts["results"]]


def test_a_healing_spell_has_the_same_dc_for_each_friend(table, friends, dice):
    shown = preview(table, table.other, table.marrow, "heal", target=friends, **SPELL)
    assert "DC 14 (uncontested)" in shown
    assert "50%" in shown
    dice.load(11, 10)
    roll(table, table.other, table.marrow, "heal", target=friends, **SPELL)
    assert goals(table) == ["DC 14 (uncontested)"] * 2
    verdicts = [each["verdict"] for each in table.last_roll().facts["results"]]
    assert verdicts == ["success", "failure"]


def test_so_has_any_move_whose_effect_heals(table, friends, dice):
    mend = {"pick": "action:spell", "ability": "Knowledge", "effect": "1d4", "does": "heals"}
    table.other.do("new-move", table.marrow, name="Mend", **mend)
    dice.load(1, 1, 1)
    table.other.do("roll", table.marrow, **aim("Mend", *friends, table.marrow))
    assert goals(table) == ["DC 14 (uncontested)"] * 3


def test_the_other_side_resists_and_keeps_its_score_secret(table, dice):
    mixed = [table.ilse.key, table.captain.key]
    shown = preview(table, table.other, table.marrow, "heal", target=mixed, **SPELL)
    assert "a roll for each" in shown
    dice.load(10, 10)
    roll(table, table.other, table.marrow, "heal", target=mixed, **SPELL)
    assert goals(table) == ["DC 14 (uncontested)", "DC 12 (Constitution 12)"]
    assert "DC 12" not in card(table.other, table.last_roll())


def test_npcs_are_a_side_and_need_no_score_to_be_healed(table, dice):
    dice.load(10, 10)
    targets = [table.npc("Imp").key, table.marrow.key]
    roll(table, table.gm, table.captain, "heal", target=targets, **SPELL)
    assert goals(table) == ["DC 19 (uncontested)", "DC 14 (Constitution 14)"]


def test_a_healing_move_in_a_chosen_discipline_may_need_no_roll(table, dice):
    rewrite(table.marrow, training={table.skill("Medicine").key: 1})
    bandage = {"pick": table.pick("Medicine"), "effect": "1d4", "does": "heals"}
    table.other.do("new-move", table.marrow, name="Bandage", **bandage)
    dice.load(3)
    table.other.do("roll", table.marrow, **aim("Bandage", table.ilse))
    assert goals(table) == ["Passive 16 against DC 14 (uncontested)"]


def test_a_healing_spell_cannot_be_saved_to_harm(table):
    burn = {"pick": "action:heal", "effect": "1d4", "does": "harms"}
    assert "cannot harm" in table.other.refused("new-move", table.marrow, name="Burn", **burn)


def test_a_blind_one_still_says_for_whom(table, friends, dice):
    dice.load(10, 10)
    roll(table, table.other, table.marrow, "heal", target=friends, audience="blind", **SPELL)
    assert "Healing spell for Ilse and Quick" in card(table.other, table.last_roll())
