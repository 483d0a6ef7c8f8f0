"""A score that the GM types is used and kept, and only for what its box said."""

import re

import pytest

from checks.models import Call
from tests.checks.taps import accept, ask, call, challenge, fresh, latest, lock, offer, rewrite
from tests.refusals import errors, refusal


@pytest.fixture
def guard(table):
    return table.npc("Guard")


def passive(table, discipline, npc=None, **typed):
    return {"skill": table.skill(discipline).key, "target": npc.key if npc else "", **typed}


def test_a_cards_score_is_not_saved_as_the_ability_chosen_in_its_fold(table, guard):
    request = ask(table, target=guard)
    assert "Their Influence" in table.gm.sees()
    typed = {"asked_ability": "Influence", "asked_score": 8, "target_ability": "Wisdom"}
    assert errors(table.gm, "offer", request, revision=0, fee=0, **typed) == {
        "target_score": "Type the Wisdom of Guard."
    }
    offer(table, request, 0, target_score=13, **typed)
    assert fresh(guard).scores == {"Influence": 8, "Wisdom": 13}


def test_a_blank_box_on_a_card_gets_the_refusal(table, guard):
    request = ask(table, target=guard)
    blank = {"revision": 0, "fee": 0, "asked_ability": "Influence"}
    assert list(errors(table.gm, "offer", request, **blank)) == ["asked_score"]


@pytest.mark.parametrize("contest", ["", 1])
def test_acorrected_score_replaces_the_one_on_the_sheet(table, contest):
    offer(table, ask(table), 0, target_score=8, contest=contest)
    assert fresh(table.captain).scores["Influence"] == 8


def test_acorrected_score_is_the_one_rolled_against(table, guard, dice):
    request = ask(table, target=guard)
    offer(table, request, 0, asked_ability="Influence", asked_score=8)
    offer(table, request, 0, target_score=18)
    dice.load(10)
    accept(table, request, 0)
    assert "DC 18 (Influence 18)" in latest(table.gm)


def test_a_call_and_a_contest_use_acorrected_score(table, dice):
    call(table, "Stealth", table.ilse, target=table.captain, target_score=7)
    assert fresh(table.captain).scores["Knowledge"] == 7
    first, second = challenge(table, table.captain)
    lock(table, table.gm, second, score=20)
    dice.load(10, 10)
    lock(table, table.other, first, score=40)
    assert "Toll Captain Strength 10 +5 Strength" in latest(table.gm)
    assert fresh(table.marrow).scores["Strength"] == 16


@pytest.mark.parametrize(("target", "told"), [("marrow", "has a sheet"), (None, "whose score")])
def test_a_score_that_cannot_be_used_is_refused(table, target, told):
    typed = {"pick": "ability:Agility", "characters": table.ilse, "target_score": 7}
    aimed = {"target": getattr(table, target)} if target else {}
    assert told in errors(table.gm, "call-roll", **typed, **aimed)["target_score"]


def test_no_roll_needed_keeps_a_typed_score(table, guard):
    request = ask(table, target=guard)
    table.gm.do("waive", request, revision=0, asked_ability="Influence", asked_score=8)
    assert fresh(guard).scores == {"Influence": 8}


@pytest.mark.parametrize(
    ("chosen", "first"), [("", "Influence, the usual one"), ("Wisdom", "Wisdom, as Ilse chose")]
)
def test_the_fold_names_the_ability_that_it_leaves(table, chosen, first):
    ask(table, target_ability=chosen)
    assert f"Target’s ability {first}" in table.gm.sees()


def test_a_score_cleared_during_a_call_is_typed_on_the_tally(table, dice):
    [called] = call(table, "Stealth", table.ilse, target=table.captain, target_score=9)
    type(table.captain).objects.filter(pk=table.captain.pk).update(scores={})
    assert "has yet to give a score" in refusal(table.player, "answer-call", called)
    assert "Their Knowledge" in table.gm.sees()
    table.gm.do("give-call-score", called.call, score=12)
    assert "no longer blank" in refusal(table.gm, "give-call-score", called.call, score=5)
    dice.load(11)
    table.player.do("answer-call", called)
    assert "DC 12 (Knowledge 12)" in latest(table.gm)


def test_a_passive_checks_score_answers_for_no_other_npc_or_ability(table, guard):
    typed = {"target_score": 10, "score_of": f"{guard.key}-Agility"}
    shown = table.gm.sees("passive-check", **passive(table, "Perception", guard, **typed))
    assert "Against Guard’s Agility of 10, as typed." in shown
    scout = table.npc("Scout")
    for other in (passive(table, "Perception", scout), passive(table, "Stealth", guard)):
        assert "Type that score" in table.gm.sees("passive-check", **other, **typed)
        assert list(errors(table.gm, "passive-check", **other, **typed)) == ["target_score"]


def test_a_passive_check_keeps_every_score_typed_in_it(table, guard):
    scout = table.npc("Scout")
    first = {"target_score": 10, "score_of": f"{guard.key}-Agility"}
    page = table.gm.get("passive-check", **passive(table, "Perception", scout, **first)).text
    typed = {
        "earlier_scores": re.search(r'name="earlier_scores" value="([^"]*)"', page)[1],
        "score_of": f"{scout.key}-Agility",
        "target_score": 17,
    }
    back = table.gm.sees("passive-check", **passive(table, "Perception", guard, **typed))
    assert "Guard’s Agility of 10" in back
    table.gm.do("passive-check", **passive(table, "Perception", scout, **typed), only_keep=1)
    assert (fresh(guard).scores, fresh(scout).scores) == ({"Agility": 10}, {"Agility": 17})
    assert not Call.objects.exists()


def test_a_slip_in_a_passive_checks_score_leaves_its_box(table, guard):
    typed = {"target_score": 99, "score_of": f"{guard.key}-Agility"}
    shown = table.gm.sees("passive-check", **passive(table, "Perception", guard, **typed))
    assert "Their Agility" in shown
    assert "from 1 to 40" in shown


def test_a_dc_left_in_its_box_does_not_beat_the_npc(table):
    rewrite(table.captain, Agility=17)
    check = passive(table, "Perception", table.captain, dc=5)
    shown = table.gm.sees("passive-check", **check)
    assert "Against Toll Captain’s Agility of 17." in shown
    assert "Marrow passive 16 Must roll" in shown
    table.gm.do("passive-check", **check)
    assert Call.objects.get().attempt.ruling.dc is None
    assert "Against DC 5." in table.gm.sees("passive-check", **passive(table, "Perception", dc=5))
