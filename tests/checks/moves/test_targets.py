"""Rolling a move: its cost, its targets and its effect."""

from datetime import UTC

import pytest

from checks.moves.move import Move
from history.filters import Period
from history.statistics import reports
from systems.d20.models import Approval
from tests.characters.counting import change
from tests.checks.moves.fights import (
    FIRE_FAN,
    aim,
    card,
    cast_fire_fan,
    give_hp,
    hp,
    opening,
    opens_on,
    press,
)
from tests.checks.taps import fresh, latest, offer
from tests.tables import sd


def test_three_targets_are_one_card_paid_once(fight, dice):
    entry = cast_fire_fan(fight, dice)
    results = entry.facts["results"]
    assert [each["goal"][:5] for each in results] == ["DC 13", "DC 15", "DC 17"]
    assert [each["total"] for each in results] == [13, 14, 17]
    seen = card(fight.player, entry)
    assert "8 Guard 13 Hit 9 Scout 14 Miss 12 Archer 17 Hit 4 3 2d6 7 damage" in seen
    assert "DC" not in seen
    assert (sd(fight.quill), seen.count("−3 SD")) == (3, 1)


def test_no_hit_rolls_no_effect(fight, dice):
    assert "damage" not in card(fight.gm, cast_fire_fan(fight, dice, (1, 1, 1)))


def test_the_form_opens_on_its_cost_and_its_last_targets(fight, dice):
    cast_fire_fan(fight, dice)
    assert opens_on(fight.caster, "Fire fan") == ["Guard", "Scout", "Archer"]
    assert opening(fight.caster, "Fire fan")["sd_cost"] == "3"
    fight.gm.do("off-stage", fight.enemies[1])
    assert fight.enemies[1].key not in fight.caster.page().content.decode()


def test_a_harmful_move_does_not_open_on_those_it_has_felled_and_a_healing_one_does(fight, dice):
    archer = fight.enemies[2]
    mend = FIRE_FAN | {"name": "Mend", "does": "heals", "targets": [archer.key]}
    fight.caster.do("new-move", fight.quill, **mend)
    press(fight.gm, cast_fire_fan(fight, dice))
    assert opens_on(fight.caster, "Fire fan") == ["Guard", "Scout"]
    assert opens_on(fight.caster, "Mend") == ["Archer"]


def test_it_follows_a_new_level(fight, dice):
    fight.gm.do("raise-level", characters=[fight.quill.key], by=4)
    assert cast_fire_fan(fight, dice, (8, 1, 1, 1, 1)).facts["results"][0]["total"] == 15


def test_the_strain_is_on_each(fight, dice):
    entry = cast_fire_fan(fight, dice, (1, 1, 1), sd_cost=4)
    assert [each["goal"][:5] for each in entry.facts["results"]] == ["DC 14", "DC 16", "DC 18"]
    assert sd(fight.quill) == 2


def test_twelve_targets_are_the_most(fight, dice):
    crowd = [fight.npc(f"Rat {number}", (10,) * 6) for number in range(13)]
    said = fight.caster.refused("roll", fight.quill, **aim("Fire fan", *crowd))
    assert (said, sd(fight.quill)) == ("Choose at most 12 targets; this has 13.", 6)
    assert "at most 12" in fight.caster.sees("preview", fight.quill, **aim("Fire fan", *crowd))
    dice.load(*[1] * 12)
    fight.caster.do("roll", fight.quill, **aim("Fire fan", *crowd[:12], crowd[0]))
    assert len(fight.last_roll().facts["results"]) == 12


def test_a_target_who_has_left_is_refused_and_nothing_paid(fight):
    fight.gm.do("off-stage", fight.enemies[2])
    terms = aim("Fire fan", *fight.enemies)
    assert "no longer in the scene" in fight.caster.refused("roll", fight.quill, **terms)
    assert "Put Archer on stage" in fight.gm.refused("roll", fight.quill, **terms)
    assert sd(fight.quill) == 6


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ({"pick": "ability:Strength"}, "Only an attack or spell"),
        ({"pick": "action:spell", "ability": "Influence"}, "A social check has one target"),
        ({"pick": "action:charm", "ability": "Wisdom", "sd_cost": 1}, "Ilse’s player has a say"),
    ],
)
def test_some_checks_have_one_target(fight, terms, said):
    targets = [fight.captain.key, fight.ilse.key]
    assert said in fight.caster.refused("roll", fight.quill, target=targets, **terms)


def test_a_social_move_still_goes_to_the_gm(fight, dice):
    fight.caster.do("new-move", fight.quill, name="Mock", pick="ability:Influence", effect="1d4")
    fight.caster.do("roll-move", fight.quill, move=Move(name="Mock"), targets=[fight.captain.key])
    request = Approval.objects.get(is_open=True)
    offer(fight, request, 1)
    dice.load(20, 3)
    fight.caster.do("accept", request, revision=1, price=1)
    assert latest(fight.player).startswith("Quill Mock against Toll Captain Influence −1 SD")
    assert latest(fight.player).endswith("3 damage")


def test_each_blank_score_is_asked_of_the_gm(fight, dice):
    blank = [fight.npc(name) for name in ("Imp", "Ogre")]
    fight.caster.do("roll", fight.quill, **aim("Fire fan", fight.enemies[0], *blank))
    request = Approval.objects.get(is_open=True)
    dice.load(1, 1, 1)
    for score in (12, 18):
        assert sd(fight.quill) == 6
        offer(fight, request, 0, asked_ability="Agility", asked_score=score)
        fight.caster.do("accept", request, revision=fresh(request).revision, price=3)
    assert [fresh(each).scores["Agility"] for each in blank] == [12, 18]
    assert (sd(fight.quill), len(fight.last_roll().facts["results"])) == (3, 3)


def test_the_line_rolls_a_free_move_but_pays_no_unseen_price(fight, dice):
    line = {"character": fight.quill}
    assert "costs 3 SD" in fight.caster.refused("send-line", text="/r fire fan", **line)
    fight.caster.do("new-move", fight.quill, name="Pick the lock", pick="ability:Agility")
    dice.load(10)
    fight.caster.do("send-line", text="/gmr pick the lock", **line)
    assert latest(fight.caster).startswith("Quill Pick the lock Agility private 10")


def test_the_line_asks_for_new_targets_once_the_last_are_down(roll_under, dice):
    table, dagger = roll_under, {"name": "Dagger", "pick": "ability:Dexterity", "effect": "1d6"}
    give_hp(table, table.captain, 1)
    table.player.do("new-move", table.ilse, **dagger)
    dice.always(1)
    table.player.do("roll", table.ilse, **aim("Dagger", table.captain))
    press(table.gm, table.last_roll())
    assert "down or gone" in table.player.refused(
        "send-line", text="/r dagger", character=table.ilse
    )


def test_an_npcs_usual_move_is_one_tap_from_its_row(fight, dice):
    halberd = {"pick": "action:attack", "ability": "Strength", "effect": "1d10+1"}
    fight.gm.do("new-move", fight.captain, name="Halberd", **halberd)
    assert "Halberd…" in fight.gm.sees()
    dice.load(1)
    fight.gm.do("roll", fight.captain, **aim("Halberd", fight.ilse))
    fight.gm.do("duplicate-npc", fight.captain)
    assert fight.gm.sees().count("Halberd → Ilse") == 2
    dice.load(19, 5)
    fight.gm.do("roll-move", fight.captain, move=Move(name="Halberd"), targets=[fight.ilse.key])
    assert latest(fight.other) == "Toll Captain Halberd against Ilse 20 Hits Ilse 6 damage"


def test_in_3d6(roll_under, dice):
    table = roll_under
    give_hp(table, table.captain, 12)
    sweep = {"pick": "ability:Strength", "difficulty": 2, "effect": "1d6"}
    table.other.do("new-move", table.marrow, name="Sweep", **sweep)
    dice.load(1, 1, 1, 6, 6, 6, 5)
    table.other.do("roll", table.marrow, **aim("Sweep", table.captain, table.ilse))
    entry = table.last_roll()
    assert "Toll Captain 3 Hit 6 6 6 Ilse 18 Miss 5 1d6 5 damage" in card(table.player, entry)
    press(table.gm, entry)
    assert hp(table.captain) == [7]


def test_each_die_is_counted_once(fight, dice):
    entry = cast_fire_fan(fight, dice)
    fight.gm.do(
        "correct", entry, version=1, **{"row1-score": 16, "row1-proficient": 1, "row1-modifier": 1}
    )
    press(fight.gm, entry)
    tally = reports(fight.gm.seat, Period(UTC), [])[""].tally
    assert {sides: size.dice for sides, size in tally.sizes.items()} == {20: 3, 6: 2}
    for download in ("history-csv", "history-markdown"):
        text = fight.player.page(download).getvalue().decode()
        assert [text.count(die) for die in ("d20: ", "d6: 4, 3")] == [3, 1]
        assert "HP" not in text
    assert "Archer" in fight.player.sees("history", q="2d6")


def test_a_blind_one_says_nothing_of_its_effect(fight, dice):
    hit, missed = (
        cast_fire_fan(fight, dice, faces, audience="blind")
        for faces in ((20,) * 3 + (1, 1), (1,) * 3)
    )
    assert hit.player_facts == missed.player_facts
    assert "Fire fan against Guard, Scout and Archer" in card(fight.caster, hit)


@pytest.mark.parametrize("leaving", ["off-stage", "remove-character"])
def test_a_waiting_check_is_closed_when_any_of_its_targets_leaves(fight, leaving):
    guard, scout, _ = fight.enemies
    fight.caster.do("roll", fight.quill, **aim("Fire fan", fight.npc("Imp"), guard, scout))
    fight.gm.do(leaving, guard)
    assert not Approval.objects.filter(is_open=True).exists()
    assert "Fire fan against Imp, Guard and Scout was not rolled: Guard" in fight.caster.sees()
    assert sd(fight.quill) == 6


def test_in_3d6_a_healer_can_be_among_the_healed(roll_under, dice):
    table = roll_under
    for character in (table.marrow, table.ilse):
        give_hp(table, character, 10)
        change(table.gm, character, "2")
    bandage = {"pick": "ability:Wisdom", "effect": "1d4", "does": "heals"}
    table.other.do("new-move", table.marrow, name="Bandage", **bandage)
    dice.load(1, 1, 1, 1, 1, 1, 3)
    table.other.do("roll", table.marrow, **aim("Bandage", table.marrow, table.ilse))
    press(table.gm, table.last_roll())
    assert hp(table.marrow, table.ilse) == [5, 5]
    assert opens_on(table.other, "Bandage") == ["Marrow", "Ilse"]


def test_in_d20_a_healer_can_be_among_the_healed_but_harms_only_others(table, dice):
    marrow, ilse = table.marrow, table.ilse
    for character in (marrow, ilse):
        give_hp(table, character, 10)
        change(table.gm, character, "2")
    for name, does in (("Mend", "heals"), ("Burn", "harms")):
        table.other.do("new-move", marrow, name=name, pick="action:spell", effect="1d4", does=does)
    dice.load(20, 20, 3)
    table.other.do("roll", marrow, **aim("Mend", marrow, ilse))
    press(table.gm, table.last_roll())
    assert hp(marrow, ilse) == [5, 5]
    for targets in ([marrow], [marrow, ilse]):
        assert "other than the roller" in table.other.refused(
            "roll", marrow, **aim("Burn", *targets)
        )


def test_whoever_was_healed_is_not_offered_as_the_next_attacks_target(table, dice):
    mend = {"pick": "action:spell", "effect": "1d4", "does": "heals"}
    table.other.do("new-move", table.marrow, name="Mend", **mend)
    dice.load(1, 1)
    table.other.do(
        "roll", table.marrow, pick="action:attack", ability="Strength", target=table.captain
    )
    table.other.do("roll", table.marrow, **aim("Mend", table.marrow))
    assert fresh(table.marrow).habits["target"] == table.captain.key


def test_an_npc_that_heals_itself_keeps_both_scores_that_were_typed(table, dice):
    imp = table.npc("Imp")
    mend = {"pick": "action:spell", "ability": "Wisdom", "effect": "1d4", "does": "heals"}
    table.gm.do("new-move", imp, name="Mend", **mend)
    dice.load(1)
    table.gm.do("roll", imp, **aim("Mend", imp), score=12, target_score=14)
    assert fresh(imp).scores == {"Wisdom": 12, "Agility": 14}
