"""A recap goes by what happened: falls that stand, and prices that the GM named."""

import re

import pytest

from characters import counters
from history.recap import views
from history.recap.markdown import recap_markdown
from history.recap.sessions import all_sessions
from tests.checks.moves.fights import FIRE_FAN, aim, ambush, cast_fire_fan, give_hp, marks, press
from tests.checks.taps import fresh, roll
from tests.secrets import moves
from tests.tables import text_of
from tests.transfer.moving import export, imported


@pytest.fixture
def fan(table, dice):
    """It has felled the guard and the archer."""
    entry = cast_fire_fan(ambush(table, guards_hp=7), dice)
    press(table.gm, entry)
    return entry


def recap(campaign):
    return recap_markdown(campaign, all_sessions(campaign)[-1].key)


def page(table):
    return text_of(table.player.page("session", all_sessions(table.campaign)[-1]))


@pytest.mark.parametrize("button", ["undo-apply", "void"])
def test_a_fall_that_was_undone_is_not_told(table, fan, button):
    assert "**Went down:** Guard, Archer" in recap(table.campaign)
    table.gm.do(button, fan, marks=marks(table.gm, fan, "undo-apply"))
    assert "Guard and Archer are up again" in table.player.sees()
    for told in (page(table), recap(table.campaign), recap(imported(export(table.campaign)))):
        assert [words for words in ("Went down", "are down", "up again") if words in told] == []


def test_of_two_who_fell_together_the_other_is_still_told(table, fan):
    table.gm.do("correct", fan, version=1, modifier=-1, score=16, proficient=1)
    assert "**Went down:** Archer\n" in recap(table.campaign)
    assert "Archer is down." in page(table)
    assert "Guard and Archer are down." not in page(table)


def test_a_fall_that_was_healed_is_told_though_a_later_one_was_undone(table, fan, dice):
    archer = table.enemies[2]
    counters.apply([(fresh(archer), 1)])
    dice.load(20, 1, 1)
    table.caster.do("roll", table.quill, **aim("Fire fan", archer))
    second = table.last_roll()
    press(table.gm, second)
    press(table.gm, second, "undo-apply")
    told = recap(table.campaign)
    assert "**Went down:** Guard, Archer" in told
    assert (told.count("Archer is up again"), told.count("Archer is down")) == (1, 0)


def four_jabs(table, dice, attacker, target):
    """At 7 HP, for 3, 5, 2 and 6 damage. None has been applied."""
    jab = {"name": "Jab", "pick": "action:attack", "ability": "Agility", "effect": "1d6"}
    table.gm.do("new-move", attacker, **jab)
    give_hp(table, target, 7)
    hits = []
    for damage in (3, 5, 2, 6):
        dice.load(19, damage)
        table.gm.do("roll", attacker, **aim("Jab", target))
        hits.append(table.last_roll())
    return hits


def test_a_recap_does_not_tell_which_hit_felled_an_npc(table, dice):
    for hit in four_jabs(table, dice, table.ilse, table.captain)[:2]:
        press(table.gm, hit)
    assert "Toll Captain is down" in recap(table.campaign)
    assert "Jab" not in recap(table.campaign)


def test_the_hit_that_felled_a_party_member_is_told_and_the_others_are_folded(table, dice):
    hits = four_jabs(table, dice, table.captain, table.ilse)
    press(table.gm, hits[0])
    assert "Jab" not in recap(table.campaign)
    for hit in hits[1:3]:
        press(table.gm, hit)
    for told in (recap(table.campaign), recap(imported(export(table.campaign)))):
        assert re.findall(r"(\d) damage", told) == ["5"]
    press(table.gm, hits[1], "undo-apply")
    assert "Jab" not in recap(table.campaign)


def test_a_blow_to_someone_off_stage_stays_routine(table, dice):
    guard = ambush(table, guards_hp=1).enemies[0]
    dice.load(19, 3)
    table.player.do(
        "new-move", table.ilse, **FIRE_FAN | {"name": "Spark", "sd_cost": 0, "effect": "1d6"}
    )
    table.player.do("roll", table.ilse, **aim("Spark", guard))
    table.gm.do("off-stage", guard)
    press(table.gm, table.last_roll())
    assert fresh(guard).is_down
    assert "Spark" not in recap(table.campaign)


def test_the_undoing_may_be_on_a_later_page(table, fan, monkeypatch):
    so_far = all_sessions(table.campaign)[-1].entries.filter(audience="public").count()
    monkeypatch.setattr(views, "ENTRIES_A_PAGE", so_far)
    assert "are down" in page(table)
    press(table.gm, fan, "undo-apply")
    assert "Read on" in page(table)
    assert "are down" not in page(table)


def test_a_check_priced_at_nothing_is_told_even_after_a_correction(table, dice):
    dice.load(9)
    moves.roll(table, table.player, table.ilse, "Negotiation", target=table.captain)
    moves.offer(table, table.ilse, 0)
    moves.accept(table.player, table.ilse)
    table.gm.do("correct", table.last_roll(), version=1, modifier=1, score=16)
    for campaign in (table.campaign, imported(export(table.campaign))):
        assert "Negotiation against Toll Captain" in recap(campaign)


def test_a_check_that_only_reads_like_a_priced_one_is_routine(table, dice):
    dice.load(9)
    table.player.do("new-move", table.ilse, name="Rail against fate", pick="ability:Influence")
    table.player.do("roll", table.ilse, **aim("Rail against fate"))
    assert "Rail against fate" in table.player.feed()[-1]
    assert "Rail against fate" not in recap(table.campaign)


def test_a_recap_says_hit_and_miss_where_the_card_does(table, fan, dice):
    dice.load(20)
    attack = {"ability": "Strength", "target": table.ilse, "note": "A lunge"}
    roll(table, table.gm, table.captain, "attack", **attack)
    told = recap(table.campaign)
    assert re.search(r"Guard: \d+, hit; Scout: \d+, miss; Archer: \d+, hit\.", told)
    assert re.search(r"Attack against Ilse: \d+, hit\.", told)
