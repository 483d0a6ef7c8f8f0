"""Conditions in a move, which may have several targets."""

from tests.checks.moves.fights import aim, card, cast_fire_fan
from tests.checks.taps import fresh


def test_each_row_takes_its_own_targets_and_the_next_check_is_all_of_them(fight, dice):
    guard, scout, archer = fight.enemies
    fight.gm.do("add-condition", fight.quill, name="Inspired", modifier=1, lasts="check")
    fight.gm.do("add-condition", guard, name="Prone", edge="advantage", against="on")
    fight.gm.do("add-condition", scout, name="Marked", modifier=3, against="on", lasts="check")
    before = fight.caster.sees("preview", fight.quill, **aim("Fire fan", *fight.enemies))
    assert "Inspired Guard: Prone Scout: Marked" in before
    entry = cast_fire_fan(fight, dice, (2, 8, 9, 12, 4, 3))
    assert [each["total"] for each in entry.facts["results"]] == [14, 18, 18]
    seen = card(fight.player, entry)
    assert [name for name in ("Inspired", "Prone", "Marked") if name not in seen] == []
    left = [len(fresh(each).conditions) for each in (fight.quill, guard, scout, archer)]
    assert left == [0, 1, 0, 0]


def test_in_3d6_one_against_its_bearer_sways_a_blow_and_not_healing(roll_under, dice):
    table = roll_under
    table.gm.do("add-condition", table.ilse, name="Dodging", modifier=-4, against="on")
    dice.always(3)
    for name, does in (("Club", "harms"), ("Bandage", "heals")):
        move = {"pick": "ability:Wisdom", "effect": "1d6", "does": does}
        table.other.do("new-move", table.marrow, name=name, **move)
        table.other.do("roll", table.marrow, **aim(name, table.ilse))
        assert ("−4 Dodging" in card(table.player, table.last_roll())) == (does == "harms")
