"""Shared places, and rolling again each round."""

from random import Random
from types import SimpleNamespace

import pytest

from characters import conditions, counters
from characters.actions.npcs import make_npc
from rules.conditions import Condition
from tests.checks.moves.fights import card, give_numbers
from tests.transfer.moving import export, imported, sit
from tests.turns.fights import acting, fell, fight, fresh, guards, names, now, panel, start, step
from turns import actions
from turns.card import MOST_DICE

BY_D6 = {"by": "formula", "formula": "1d6"}


def rolls(table):
    return table.campaign.entries.filter(kind="order").count()


def test_like_npcs_have_one_roll_and_go_one_at_a_time(either, dice):
    first, second, third = guards(either)
    dice.load(3, 2, 5)
    start(either, either.ilse, either.captain, first, second, third, together="likes", **BY_D6)
    assert names(either) == ["Guard", "Guard 2", "Guard 3", "Ilse", "Toll Captain"]
    assert panel(either.player, "turn") == "Round 1 Guard, Guard 2, Guard 3 then you, Toll Captain"
    either.gm.do("jump-to-turn", third)
    assert "Guard 3 1 of 3" in panel(either.gm, "turn")
    step(either)
    assert "Guard 2 of 3" in panel(either.gm, "turn")
    fell(first)
    step(either)
    step(either)
    assert now(either) == "Ilse 1"


def test_a_side_is_prompted_together_and_each_ends_their_own_turn(either, dice):
    dice.load(5, 2)
    start(either, either.ilse, either.marrow, either.captain, together="sides", **BY_D6)
    for person in (either.player, either.other):
        assert panel(person, "turn") == "Round 1 Your turn End turn"
    ilses, marrows = (fight(either).mark_of(each.key) for each in (either.ilse, either.marrow))
    assert "already moved" in either.other.refused("next-turn", turn=ilses)
    either.other.do("next-turn", turn=marrows)
    assert "not your turn" in either.other.refused("next-turn", turn=marrows)
    assert "already moved" in either.gm.refused("next-turn", turn=marrows)
    either.player.do("next-turn", turn=ilses)
    assert now(either) == "Toll Captain 1"
    step(either, "previous-turn")
    assert acting(either) == ["Ilse"]


def test_on_the_partys_turn_the_gms_button_says_whose_it_ends(either, dice):
    dice.load(5, 2)
    start(either, either.ilse, either.marrow, either.captain, together="sides", **BY_D6)
    assert panel(either.gm, "turn").endswith("Back End turn: Ilse")
    step(either)
    assert acting(either) == ["Marrow"]
    assert panel(either.gm, "turn").endswith("Back Next")


def test_only_the_one_who_rolls_is_asked_for_a_blank_score(table, dice):
    wolves = [table.npc(name) for name in ("Wolf", "Wolf 2")]
    form = {"by": "ability:Agility", "first": "high", "together": "likes"}
    asked = table.gm.sees("turn-order", characters=[each.key for each in wolves], **form)
    assert "Wolf’s Agility" in asked
    assert "Wolf 2’s Agility" not in asked
    dice.load(9)
    start(table, *wolves, **form, **{f"score_{wolves[0].key}": 12})
    table.gm.do("end-fight")
    assert table.gm.get("turn-order").context["form"]["together"].value() == "likes"


def test_a_newcomer_joins_its_like_and_a_leaver_hands_the_turn_to_them(table, dice):
    first, second, third = guards(table)
    dice.load(1, 6)
    start(table, table.ilse, first, second, together="likes", **BY_D6)
    assert "Guard 3 Add with Guard" in table.gm.sees("turn-order")
    table.gm.do("add-to-order", third)
    table.gm.do("off-stage", first)
    table.gm.do("remove-from-order", second)
    assert (acting(table), names(table)) == (["Guard 3"], ["Guard", "Guard 3", "Ilse"])


def test_each_round_is_rolled_for_once_and_back_never_rolls(either, dice):
    dice.load(2, 5)
    start(either, either.ilse, either.captain, each_round="on", **BY_D6)
    step(either)
    assert panel(either.other, "turn") == "Round 1 Ilse"
    dice.load(4, 4)  # a tie keeps the order listed, not the last round's
    step(either, person=either.player)
    assert (names(either), now(either), rolls(either)) == (["Ilse", "Toll Captain"], "Ilse 2", 2)
    step(either, "previous-turn")
    assert (names(either), now(either)) == (["Toll Captain", "Ilse"], "Ilse 1")
    step(either)
    assert (names(either), now(either), rolls(either)) == (["Ilse", "Toll Captain"], "Ilse 2", 2)


@pytest.mark.parametrize("by", [{"by": "ability:Agility"}, {**BY_D6, "formula": "1d20+@Agility"}])
def test_a_blank_score_does_not_stop_the_next_round_and_none_is_invented(table, dice, by):
    dice.always(9)
    start(table, table.ilse, each_round="on", **by)
    wolf = table.npc("Wolf")
    table.gm.do("add-to-order", wolf, before=table.ilse)
    step(table, person=table.player)
    assert (names(table), fresh(wolf).scores) == (["Ilse", "Wolf"], {})
    assert "cannot roll go last. Wolf" in table.gm.feed()[-1]
    assert "Wolf" not in table.player.feed()[-1]


@pytest.mark.parametrize(
    ("formula", "cause"), [("1d6 + 6 / @Speed", "divides by zero"), ("1d6!", "at most")]
)
def test_a_roll_that_fails_off_stage_stops_nobody_elses(table, dice, formula, cause):
    lurker = table.npc("Lurker")
    for each in (table.ilse, table.marrow, lurker):
        give_numbers(table, each, Speed=6)
    dice.load(5, 3, 1)
    start(table, table.ilse, table.marrow, lurker, by="formula", formula=formula, each_round="on")
    table.gm.do("off-stage", lurker)
    counters.restate(fresh(lurker), "Speed", 0)
    step(table)
    dice.load(2, 4, *([6] * MOST_DICE if "!" in formula else []), 1)
    step(table)
    assert (names(table), rolls(table)) == (["Marrow", "Ilse", "Lurker"], 2)
    assert "cannot roll go last. Lurker" in table.gm.feed()[-1]
    assert cause in table.gm.feed()[-1]
    assert "Lurker" not in table.player.feed()[-1]


def test_a_skill_that_was_removed_leaves_the_order_as_it_was(table, dice):
    dice.always(9)
    start(table, table.ilse, by="skill", pick=table.pick("Stealth"), each_round="on")
    table.skill("Stealth").delete()
    campaign = imported(export(table.campaign))
    for each in (table, SimpleNamespace(campaign=campaign, gm=sit(campaign, table.gm.seat.name))):
        step(each)
        assert now(each) == "Ilse 2"
        assert "stays as it was. The GM has removed that" in each.gm.feed()[-1]


@pytest.mark.parametrize(("seed", "together"), [(0, ""), (1, "likes"), (2, "likes"), (3, "sides")])
def test_timed_conditions_count_one_turn_a_round_whatever_happens(table, dice, seed, together):
    random, gm = Random(seed), table.gm.seat
    npcs = guards(table, 6)
    founders, newcomers = [table.ilse, table.marrow, table.captain, *npcs[:3]], npcs[3:]
    for each in founders + newcomers:
        conditions.give(each, Condition("Timed", turns=99))
        counters.give(fresh(each), "HP", 5)
    dice.load(*(random.randint(1, 6) for _ in range(500)))
    start(table, *founders, together=together, each_round="on" * (seed % 2), **BY_D6)

    def overdue():
        """For each in the order: the turns that are over, less those that the condition lost."""
        found = fight(table)
        turn = found.order.turn
        return {
            each: turn.round - (each.key in (turn.who, *turn.to_go)) - 99 + each.conditions[0].turns
            for each in found.fighters
        }

    for _ in range(90):
        found, before = fight(table), overdue()
        move = random.choice(["next"] * 6 + ["back", "back", "fall", "fall", "join", "take", "go"])
        someone = random.choice([each for each in found.fighters if each.is_npc] or [None])
        if move == "next":
            actions.next_turn(gm, found.mark_of(random.choice(found.acting).key))
            assert overdue() == before
        elif move == "back" and any(each.who in found.ready for each in found.order.earlier):
            actions.previous_turn(gm, found.mark)
        elif move == "fall" and someone:
            counters.apply([(someone, 5 if someone.is_down else -5)])
        elif move == "join" and newcomers:
            actions.add_fighter(gm, newcomers.pop().key, random.choice(found.order.places))
        elif move == "take" and found.acting[-1] != found.current:
            actions.jump_to(gm, found.acting[-1].key, None)
        elif move == "go" and someone and random.random() < 0.4:
            actions.remove_fighter(gm, someone.key)
        assert not any(late for each, late in overdue().items() if each in founders)
    assert fight(table).order.turn.round > 3
    dice.faces.clear()


def test_the_card_counts_those_on_stage_who_share_a_roll(table, dice):
    cast = guards(table, 2)
    unseen = make_npc(table.gm.seat, "Guard 3", off_stage=True)
    dice.load(3, 5)
    start(table, table.ilse, *cast, unseen, together="likes", **BY_D6)
    moved = sit(imported(export(table.campaign)), table.other.seat.name)
    for player in (table.other, moved):
        assert "Guard and 1 more 5 Ilse 3" in card(player, player.campaign.entries.last())
