import pytest

from checks.models import Call
from tests.checks.taps import call, house_rules, latest
from tests.refusals import errors, refusal, status
from tests.tables import sd
from tests.transfer import moving


def test_each_player_gets_a_filled_in_prompt_and_the_gm_a_tally(table, dice):
    ilses, marrows = call(table, "Athletics", table.ilse, table.marrow, dc=12, note="The wall")
    prompt = table.player.sees()
    assert "The GM calls on Ilse: Athletics Open The wall d20 +1 Agility · DC 12" in prompt
    assert "calls on Marrow" not in prompt
    dice.load(11)
    table.player.do("answer-call", ilses)
    assert "Waiting for 1 of 2. 1 succeeded." in table.gm.sees()
    assert "calls on" not in table.player.sees()
    table.other.do("answer-call", marrows)
    assert latest(table.player).endswith("No roll needed")
    assert "All in. 2 succeeded." in table.gm.sees()


def test_those_online_are_preselected(table, monkeypatch):
    monkeypatch.setattr("checks.systems.online_seat_ids", lambda _: {table.other.seat.pk})
    assert table.gm.get("call-roll").context["form"]["characters"].value() == [table.marrow.key]


def test_in_3d6_the_called_difficulty_is_fixed(roll_under, dice):
    [called] = call(roll_under, "Disguise", roll_under.ilse, difficulty=-1)
    dice.load(4, 4, 5)
    roll_under.player.do("answer-call", called, difficulty=10)
    assert latest(roll_under.other).endswith("−1 Unfavorable needs under 13 13 Failure")
    assert "All in. 0 succeeded." in roll_under.gm.sees()


def test_a_hidden_difficulty_stays_out_of_the_prompt_and_the_result(roll_under, dice):
    [called] = call(roll_under, "Strength", roll_under.ilse, difficulty=-10, hidden=1)
    assert "difficulty hidden Roll Strength" in roll_under.player.sees()
    dice.load(1, 2, 4)
    roll_under.player.do("answer-call", called)
    assert latest(roll_under.player).endswith("12 from Strength · difficulty hidden 7 Failure")
    assert "Near Impossible" in latest(roll_under.gm)


@pytest.mark.parametrize(
    ("terms", "goal"),
    [
        ({}, "against their Knowledge"),
        ({"aim": "untargeted"}, "DC 17 (untargeted)"),
        ({"aim": "uncontested", "dc_shift": 1}, "DC 18 (uncontested, GM +1)"),
        ({"aim": "untargeted", "hidden": 1}, "DC hidden"),
    ],
)
def test_the_gm_sets_the_terms_of_a_targeted_call(table, dice, terms, goal):
    [called] = call(table, "Stealth", table.ilse, target=table.captain, **terms)
    dice.load(2)
    table.player.do("answer-call", called)
    assert latest(table.player).endswith(f"{goal} 3 Failure")


def test_the_gms_disadvantage_and_the_players_advantage_leave_one_die(table, dice):
    [called] = call(table, "Agility", table.ilse, edge="disadvantage")
    dice.load(10)
    table.player.do("answer-call", called, edge="advantage")
    assert "cancel 10 +1 Agility" in latest(table.player)


def test_a_trivial_task_rolls_no_die(either):
    [called] = call(either, "Strength", either.ilse, trivial=1)
    either.player.do("answer-call", called)
    assert latest(either.other).endswith("The GM calls it trivial No roll needed")


@pytest.mark.parametrize(
    ("tap", "told"),
    [
        ("answer-call", "has already been made"),
        ("waive-called-roll", "has already been made"),
        ("skip-called-roll", "Ilse was skipped"),
        ("end-call", "the GM ended that call"),
    ],
)
def test_once_the_gm_has_dealt_with_it_the_absent_player_cannot(table, dice, tap, told):
    [called] = call(table, "Agility", table.ilse)
    thing = called.call if tap == "end-call" else called
    dice.always(10)
    table.gm.do(tap, thing)
    assert ("rolled by the GM" in latest(table.other)) == (tap == "answer-call")
    assert "calls on" not in table.player.sees()
    assert told in refusal(table.player, "answer-call", called)
    assert told in refusal(table.gm, tap, thing)


def test_a_voided_success_leaves_the_tally(table, dice):
    [called] = call(table, "Agility", table.ilse)
    dice.load(20)
    table.player.do("answer-call", called)
    table.gm.do("void", table.last_roll())
    assert "0 succeeded" in table.gm.sees()


def test_the_next_call_clears_only_finished_tallies(table):
    [done] = call(table, "Strength", table.ilse)
    call(table, "Agility", table.ilse)
    table.gm.do("skip-called-roll", done)
    call(table, "Wisdom", table.ilse)
    assert [each.is_open for each in Call.objects.all()] == [False, True, True]


def test_a_call_needs_somebody_and_any_blank_score(table):
    assert list(errors(table.gm, "call-roll", pick="ability:Agility")) == ["characters"]
    blank = {"pick": table.pick("Stealth"), "characters": table.ilse, "target": table.npc("Guard")}
    assert list(errors(table.gm, "call-roll", **blank)) == ["target_score"]


def test_a_prompt_is_only_its_own_players(table):
    [called] = call(table, "Agility", table.ilse)
    assert status(table.other, "answer-call", called) == 403
    assert status(table.player, "waive-called-roll", called) == 403


def test_the_gm_adds_no_boost_for_an_absent_player(table):
    table.gm.do("change-settings", name=table.campaign.name, house_rules="boost_any_check")
    [called] = call(table, "Athletics", table.ilse)
    assert "has no boost" in errors(table.gm, "answer-call", called, boost=1)["boost"]


def test_each_roller_chooses_the_ability_of_a_called_spell(table, dice):
    ilses, marrows = call(table, "spell", table.ilse, table.marrow, target=table.captain)
    assert "d20 +0 Wisdom +2 proficient" in table.player.sees()
    assert "d20 +3 Knowledge" in table.other.sees()
    dice.always(10)
    table.player.do("answer-call", ilses, ability="Agility")
    assert "10 +1 Agility" in latest(table.player)
    table.gm.do("answer-call", marrows)
    assert "10 +3 Knowledge" in latest(table.player)


@pytest.mark.parametrize(("what", "fixed"), [("spell", "Knowledge"), ("Knowledge", "")])
def test_an_ability_that_the_gm_fixed_stays(table, dice, what, fixed):
    [called] = call(table, what, table.ilse, target=table.captain, ability=fixed)
    assert "Your ability" not in table.player.sees("called-roll", called)
    dice.load(10)
    table.player.do("answer-call", called, ability="Influence")
    assert "10 +1 Knowledge" in latest(table.player)


def test_the_choice_of_ability_survives_export_and_import(table):
    call(table, "spell", table.marrow, target=table.captain)
    copy = moving.imported(moving.export(table.campaign))
    assert copy.calls.get().attempt.leaves_ability_open


def test_a_set_dc_is_not_said_to_be_their_score(table):
    call(table, "Stealth", table.ilse, target=table.captain, dc=12)
    assert "+1 Agility · DC hidden" in table.player.sees()


def test_the_prompt_follows_what_is_added_and_names_its_price(table):
    house_rules(table, "boost_any_check")
    [called] = call(table, "Agility", table.ilse)
    shown = table.player.sees("called-roll", called, edge="advantage", modifier=1, boost=2)
    assert "+1 Agility +2 boost +1 modifier · DC 17 (untargeted) advantage 2 SD 64%" in shown
    assert shown.endswith("Pay 2 SD and roll")
    assert "strain takes back" in table.player.sees("called-roll", called, boost=3)
    assert "whole number" in table.player.sees("called-roll", called, modifier="x")


def test_two_calls_of_one_check_differ_in_the_tally(table):
    call(table, "Athletics", table.ilse, dc=12, note="The wall")
    call(table, "Athletics", table.ilse, dc_shift=2, edge="disadvantage", hidden=1)
    shown = table.gm.sees()
    assert "Called: Athletics DC 12 The wall" in shown
    assert "Called: Athletics DC +2 disadvantage hidden" in shown


def test_skip_and_cancel_tell_only_those_who_still_had_to_roll(table):
    ilses, _ = call(table, "Agility", table.ilse, table.marrow)
    table.gm.do("skip-called-roll", ilses)
    table.gm.do("end-call", ilses.call)
    assert "Ilse’s Agility was not rolled: the GM skipped it." in latest(table.player)
    assert "Marrow’s Agility was not rolled: the GM ended that call." in latest(table.other)
    assert "skipped" not in table.other.sees()


@pytest.mark.parametrize("audience", ["public", "secret"])
def test_a_voided_called_roll_can_be_called_again(table, dice, audience):
    dice.load(2, 19)
    [called] = call(table, "Agility", table.ilse, audience=audience)
    table.player.post("answer-call", called)
    assert refusal(table.gm, "call-again", called) == "Void the roll first."
    table.gm.do("void", table.last_roll())
    table.gm.do("call-again", called)
    assert ("calls on Ilse" in table.player.sees()) == (audience == "public")
    table.player.post("answer-call", called)
    assert "All in. 1 succeeded." in table.gm.sees()


def test_a_skipped_roll_is_called_again_once_and_never_for_the_removed(table):
    ilses, marrows = call(table, "Agility", table.ilse, table.marrow)
    table.gm.do("skip-called-roll", ilses)
    table.gm.do("call-again", ilses)
    assert "already been called again" in refusal(table.gm, "call-again", ilses)
    table.gm.do("remove-character", table.marrow)
    assert refusal(table.gm, "call-again", marrows) == "Marrow was removed."


def test_a_boost_is_not_paid_by_a_button_that_had_yet_to_show_it(table, dice):
    house_rules(table, "boost_any_check")
    [called] = call(table, "Strength", table.ilse)
    assert "takes 2 SD" in refusal(table.player, "answer-call", called, boost=2, price=0)
    assert sd(table.ilse) == 6
    dice.load(12)
    table.player.do("answer-call", called, boost=2, price=2)
    assert sd(table.ilse) == 4
