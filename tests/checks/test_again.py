"""Repeating an NPC's roll, a whole call, or a contest."""

import pytest

from checks.models import Call
from systems.d20.models import Approval, Contest
from tests.checks.taps import call, challenge, lock, rewrite, roll, sides, social_contest
from tests.refusals import refusal
from tests.tables import sd


def finished_call(table, what="Stealth", **terms):
    parts = call(table, what, table.ilse, table.marrow, **terms)
    for part in parts:
        table.gm.do("skip-called-roll", part)
    return parts[0].call


def test_a_call_is_made_again_on_its_terms_and_only_once(table):
    first = finished_call(table, target=table.captain, dc_shift=2, audience="blind")
    assert "Again: Stealth against Toll Captain" in table.gm.sees()
    table.gm.do("repeat-call", first)
    second = Call.objects.get(is_open=True)
    assert (second.attempt, second.party) == (first.attempt, [table.ilse, table.marrow])
    assert "Roll Stealth" in table.player.sees()
    assert "Too late" in table.gm.refused("repeat-call", first)
    assert "still waiting" in table.gm.refused("repeat-call", second)


def test_a_call_that_was_put_away_is_offered_by_the_tool(roll_under):
    first = finished_call(roll_under, "Riding")
    roll_under.gm.do("end-call", first)
    roll_under.gm.do("remove-character", roll_under.marrow)
    assert "Again: Riding, for Ilse " in roll_under.gm.sees("call-roll")
    roll_under.gm.do("repeat-call", first)
    assert Call.objects.get(is_open=True).party == [roll_under.ilse]


def test_a_call_whose_skill_has_gone_is_not_offered(table):
    first = finished_call(table)
    table.gm.do("remove-skill", table.skill("Stealth"))
    assert "Again:" not in table.gm.sees("call-roll")
    assert "removed" in table.gm.refused("repeat-call", first)


def test_a_contest_starts_again_from_each_sides_pick_with_no_boost(table, dice):
    dice.always(10)
    first, second = challenge(table, what="Brute force", note="the door")
    lock(table, table.other, first, "Brute force", boost=1)
    lock(table, table.player, second, "Athletics")
    card = table.last_roll()
    assert "Again: Marrow against Ilse" in table.gm.feed()[-1]
    table.gm.do("repeat-contest", card)
    assert [(side.character, side.opening.skill, side.held) for side in sides()] == [
        (table.marrow, table.skill("Brute force").key, 0),
        (table.ilse, table.skill("Athletics").key, 0),
    ]
    assert Contest.objects.get(is_open=True).note == "the door"
    assert "already waiting" in table.gm.refused("repeat-contest", card)


def test_a_contests_fee_is_offered_again_and_not_taken(table, dice):
    dice.always(10)
    first, second = social_contest(table, 2)
    lock(table, table.player, first, "Negotiation")
    lock(table, table.gm, second, "Wisdom")
    table.gm.do("repeat-contest", table.last_roll())
    assert Approval.objects.get(is_open=True).attempt.ruling.fee == 2
    assert sd(table.ilse) == 4
    assert not Contest.objects.filter(is_open=True)


def test_a_contest_with_someone_who_has_left_is_refused(table, dice):
    dice.always(10)
    first, second = challenge(table, table.captain)
    lock(table, table.other, first)
    lock(table, table.gm, second)
    card = table.last_roll()
    table.gm.do("off-stage", table.captain)
    assert "on stage first" in table.gm.refused("repeat-contest", card)


def test_an_npcs_again_names_its_target_as_they_are_now_called(table, dice):
    dice.always(10)
    roll(table, table.gm, table.captain, "attack", ability="Strength", target=table.ilse)
    rewrite(table.ilse, name="Isolde")
    assert "Again → Isolde" in table.gm.sees()
    roll(table, table.gm, table.captain, "Strength")
    assert "Again →" not in table.gm.sees()


def test_a_call_is_made_again_though_someone_else_was_called_for_the_same(table, dice):
    dice.always(10)
    [hers] = call(table, "Wisdom", table.ilse)
    call(table, "Wisdom", table.marrow)
    table.player.do("answer-call", hers)
    table.gm.do("repeat-call", hers.call)
    assert table.player.sees().count("The GM calls") == 1
    assert "already been made again" in refusal(table.gm, "repeat-call", hers.call)


@pytest.mark.parametrize("voids_first", [True, False])
def test_a_voided_roll_is_called_again_after_a_newer_call(table, dice, voids_first):
    dice.always(10)
    [hers] = call(table, "Wisdom", table.ilse)
    table.player.do("answer-call", hers)
    steps = [
        lambda: call(table, "Strength", table.marrow),
        lambda: table.gm.do("void", table.last_roll()),
    ]
    for step in reversed(steps) if voids_first else steps:
        step()
    assert table.gm.url("call-again", hers) in table.gm.page().text
    table.gm.do("call-again", hers)
    table.player.do("answer-call", hers)


def test_a_tally_that_a_void_brings_back_prompts_nobody(table, dice):
    dice.always(10)
    hers, his = call(table, "Wisdom", table.ilse, table.marrow)
    table.player.do("answer-call", hers)
    table.gm.do("end-call", hers.call)
    table.gm.do("void", table.last_roll())
    assert table.other.url("answer-call", his) not in table.other.page().text
