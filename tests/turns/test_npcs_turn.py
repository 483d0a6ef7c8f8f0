"""A tap on the victim, and then Apply and next."""

import pytest

from characters import conditions
from checks.moves.move import Move, usual_move
from rules.conditions import Condition
from tests.characters.counting import change
from tests.checks.moves.fights import aim, give_hp, give_numbers, hp, press
from tests.transfer.moving import export, imported
from tests.turns.fights import arm, fight, now, panel, sent_by, start, step
from web.text import NAME_LENGTH

pytestmark = pytest.mark.django_db


def armed(table):
    for character in (table.ilse, table.marrow, table.captain):
        give_hp(table, character, 10)
    arm(table, table.captain)
    start(table, table.captain, table.ilse, table.marrow)
    return table


def tap_victim(table, victim, move="Spear"):
    shown = sent_by(table.gm, f"aims-{Move(name=move).key}")
    table.gm.do("roll-move", table.captain, targets=victim, **shown)
    return table.last_roll()


def hit(table, dice, victim):
    """For 5."""
    dice.load(*((20,) if table.campaign.system == "d20" else (1, 1, 2)), 4)
    return tap_victim(table, victim)


def button(table):
    return sent_by(table.gm, "apply-and-next")


def test_each_victim_shows_its_hp_and_the_odds_against_it(table):
    conditions.give(armed(table).marrow, Condition("Prone", modifier=2, against=True))
    change(table.gm, table.ilse, "-3")
    shown = panel(table.gm, "turn")
    assert "Spear · 1d6+1 Tap whom it attacks Ilse 7 HP 50% Marrow 10 HP 60% Others…" in shown
    assert panel(table.other, "turn") == "Round 1 Toll Captain then Ilse, you"


def test_apply_and_next_acts_once_and_undo_and_back_still_work(either, dice):
    roll = hit(armed(either), dice, either.marrow)
    assert "Apply and next Marrow −5" in panel(either.gm, "turn")
    shown = button(either)
    either.gm.do("next-turn", **shown)
    assert "already moved" in either.gm.refused("next-turn", **shown)
    assert (hp(either.marrow), now(either)) == ([5], "Ilse 1")
    step(either, "previous-turn")
    assert (hp(either.marrow), now(either), button(either)) == ([5], "Toll Captain 1", {})
    press(either.gm, roll, "undo-apply")
    either.gm.do("next-turn", **shown)  # from a tab that has seen none of this
    assert (hp(either.marrow), now(either)) == ([10], "Ilse 1")


def test_after_a_miss_it_is_only_next(table, dice):
    dice.load(1)
    tap_victim(armed(table), table.ilse)
    assert panel(table.gm, "turn").endswith("Back Next")


@pytest.mark.parametrize(("meanwhile", "left"), [("applied", 5), ("voided", 10)])
def test_what_was_dealt_with_meanwhile_is_left_alone(table, dice, meanwhile, left):
    roll = hit(armed(table), dice, table.ilse)
    shown = button(table)
    press(table.player, roll) if meanwhile == "applied" else table.gm.do("void", roll)
    assert button(table) == {}
    table.gm.do("next-turn", **shown)
    assert (hp(table.ilse), now(table)) == ([left], "Ilse 1")


def test_it_applies_every_hit_that_it_showed_and_no_other(table, dice):
    hit(armed(table), dice, table.ilse)
    dice.load(20, 20, 1)
    table.gm.do("roll", table.captain, **aim("Spear", table.ilse, table.marrow))
    shown = button(table)
    hit(table, dice, table.marrow)
    table.gm.do("next-turn", **shown)
    assert hp(table.ilse, table.marrow) == [3, 8]


def test_if_the_turn_cannot_pass_nothing_is_applied(table, dice):
    hit(armed(table), dice, table.ilse)
    for character in (table.ilse, table.marrow):
        table.gm.do("remove-from-order", character)
    change(table.gm, table.captain, "0")
    assert "Nobody can take a turn" in table.gm.refused("next-turn", **button(table))
    assert hp(table.ilse) == [10]


def test_a_move_that_is_only_an_effect_always_hits(either, dice):
    arm(either, either.captain, "Slam", pick="")
    armed(either)
    dice.load(2)
    tap_victim(either, either.ilse, "Slam")
    assert "Slam against Ilse" in either.player.feed()[-1]
    either.gm.do("next-turn", **button(either))
    assert hp(either.ilse) == [7]


def test_an_effect_at_a_victim_with_the_longest_names_can_be_imported(table, dice):
    victim = table.character(table.other, "V" * NAME_LENGTH, (10,) * 6)
    arm(table, table.captain, "S" * NAME_LENGTH, pick="")
    armed(table)
    dice.load(2)
    said = tap_victim(table, victim, "S" * NAME_LENGTH).facts["sentence"]
    assert imported(export(table.campaign)).entries.get(kind="dice").facts["sentence"] == said


def test_a_formula_has_odds_against_those_who_have_its_goal(either, dice):
    arm(either, either.captain, "Pike", pick="formula", roll="1d20+2 >= @target.AC")
    give_numbers(armed(either), either.ilse, AC=13)
    assert "attacks Ilse 10 HP 50% Marrow 10 HP Others… Spear" in panel(either.gm, "turn")
    dice.load(11, 2)
    tap_victim(either, either.ilse, "Pike")
    either.gm.do("next-turn", **button(either))
    assert hp(either.ilse) == [7]


def test_healing_is_offered_for_the_npcs_who_are_hurt(either, dice):
    arm(either, either.captain, "Mend", pick="", does="heals")
    change(armed(either).gm, either.captain, "-6")
    assert "Tap whom it heals Toll Captain 4 HP Just roll" in panel(either.gm, "turn")
    dice.load(2)
    tap_victim(either, either.captain, "Mend")
    either.gm.do("next-turn", **button(either))
    assert hp(either.captain) == [7]


def test_a_button_shows_and_keeps_its_price_and_who_sees_it(table, dice):
    arm(table, table.captain, "Bolt", pick="action:spell", ability="Knowledge", sd_cost=1)
    armed(table).gm.do("choose-audience", roller=table.captain, audience="secret")
    assert "% 1 SD secret Marrow" in panel(table.gm, "turn")
    shown = sent_by(table.gm, f"aims-{Move(name='Bolt').key}")
    table.gm.do("choose-audience", roller=table.captain, audience="public")
    dice.load(1)
    table.gm.do("roll-move", table.captain, targets=table.ilse, **shown)
    assert (table.last_roll().audience, shown["price"]) == ("secret", ["1"])


def test_a_move_that_lacks_a_score_opens_the_form(table):
    wolf = table.npc("Wolf")
    arm(table, wolf, "Bite")
    start(table, wolf)
    assert "Bite · 1d6+1 Roll Bite…" in panel(table.gm, "turn")


def test_a_victim_with_no_counter_leaves_next_as_it_is(table, dice):
    arm(table, table.captain)
    start(table, table.captain, table.ilse)
    hit(table, dice, table.ilse)
    assert button(table) == {}


def test_a_player_applies_nothing_with_end_turn(table, dice):
    hit(armed(table), dice, table.marrow)
    hits = button(table)["hits"]
    step(table)
    assert "Only the GM" in table.player.refused("next-turn", turn=fight(table).mark, hits=hits)


def test_like_npcs_badges_carry_their_numbers(table):
    for name in ("Guard", "Guard 2", "Unit 731"):
        table.npc(name)
    page = table.player.page().text
    assert 'data-initial="G" data-number="2"' in page
    assert 'data-initial="U" data-number' not in page


def test_the_button_shows_harm_below_zero_as_none(table, dice):
    arm(table, table.captain, "Nip", pick="", effect="1d4-3")
    armed(table)
    dice.load(1)
    tap_victim(table, table.ilse, "Nip")
    assert panel(table.gm, "turn").endswith("Apply and next Ilse −0")
    table.gm.do("next-turn", **button(table))
    assert hp(table.ilse) == [10]


def test_the_move_last_rolled_is_chosen_with_a_check_or_without(either, dice):
    def chosen(campaign=either.campaign):
        return usual_move(campaign.characters.get(name="Toll Captain")).name

    arm(either, either.captain, "Bite", pick="")
    arm(either, either.captain, "Slam", pick="")
    armed(either)
    dice.always(1)
    tap_victim(either, either.ilse, "Spear")
    assert chosen() == "Spear"
    tap_victim(either, either.ilse, "Slam")
    assert chosen() == "Slam"
    either.gm.do("send-line", text="1d20 >= 15", character=either.captain)
    assert chosen() == chosen(imported(export(either.campaign))) == "Slam"
