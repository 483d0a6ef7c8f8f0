import json

import pytest

from systems.d20.models import Approval
from tests.checks.taps import accept, ask, fresh, latest, offer, preview, rewrite, roll
from tests.refusals import errors, refusal
from tests.tables import sd


@pytest.mark.parametrize(
    ("what", "resisted"),
    [
        ("attack", "Agility 14"),
        ("spell", "Agility 14"),
        ("force", "Strength 13"),
        ("poison", "Constitution 12"),
        ("illusion", "Wisdom 15"),
        ("memory", "Knowledge 11"),
        ("charm", "Influence 14"),
        ("Stealth", "Knowledge 11"),
        ("Insight", "Influence 14"),
        ("Medicine", "Constitution 12"),
    ],
)
def test_the_dc_is_the_targets_score_which_only_the_gm_sees(table, dice, what, resisted):
    ability, score = resisted.split()
    dice.load(2)
    roll(table, table.player, table.ilse, what, ability="Agility", target=table.captain)
    assert f"DC {score} ({resisted})" in latest(table.gm)
    assert f"against their {ability}" in latest(table.player)
    assert score not in latest(table.player)


def test_a_discipline_can_aim_at_another_ability_but_an_action_cannot(table, dice):
    dice.always(2)
    aimed = {"target": table.marrow, "target_ability": "Wisdom", "ability": "Agility"}
    roll(table, table.player, table.ilse, "Stealth", **aimed)
    assert "DC 10 (Wisdom 10)" in latest(table.player)
    roll(table, table.player, table.ilse, "attack", **aimed)
    assert "DC 13 (Agility 13)" in latest(table.player)


def test_bandaging_a_friend_is_uncontested_and_poisoning_them_is_not(table, dice):
    rewrite(table.ilse, Knowledge=17)
    rewrite(table.marrow, Constitution=18)
    dice.load(10)
    roll(table, table.player, table.ilse, "Medicine", target=table.marrow, helping=1)
    assert latest(table.other).endswith("DC 13 (uncontested) 13 Success")
    rewrite(table.ilse, training={table.skill("Medicine").key: 1})
    roll(table, table.player, table.ilse, "Medicine", target=table.marrow, helping=1)
    assert latest(table.other).endswith("Passive 17 against DC 13 (uncontested) No roll needed")
    dice.load(10)
    roll(table, table.player, table.ilse, "Medicine", target=table.marrow)
    assert latest(table.other).endswith("DC 18 (Constitution 18) 15 Failure")


@pytest.mark.parametrize(
    ("what", "target", "more", "field"),
    [
        ("Stealth", "", {}, "target"),
        ("attack", "", {"ability": "Agility"}, "target"),
        ("attack", "captain", {}, "ability"),
        ("Athletics", "captain", {}, "target"),
        ("Strength", "ilse", {}, "target"),
        ("Medicine", "captain", {"helping": 1}, "helping"),
        ("attack", "marrow", {"helping": 1, "ability": "Agility"}, "helping"),
        ("Tech", "captain", {"crafting": 1}, "crafting"),
        ("Strength", "", {"contest": 1}, "contest"),
        ("Strength", "marrow", {"contest": 1, "sd_cost": 1}, "contest"),
        ("Strength", "marrow", {"contest": 1, "audience": "private"}, "contest"),
    ],
)
def test_an_aim_that_the_rules_forbid_is_refused(table, what, target, more, field):
    data = {"pick": table.pick(what), "target": getattr(table, target, ""), **more}
    assert list(errors(table.player, "roll", table.ilse, **data)) == [field]


def test_someone_off_stage_is_refused_like_someone_who_never_was(table):
    lurker = table.npc("Lurker", off_stage=True)
    refusals = {
        refusal(table.player, "roll", table.ilse, pick="ability:Strength", target=key)
        for key in (lurker.key, "0" * 16)
    }
    assert refusals == {"Someone you chose is no longer in the scene. Choose again."}


def test_the_last_target_and_ability_are_remembered(table, dice):
    dice.always(10)
    roll(table, table.player, table.ilse, "attack", ability="Wisdom", target=table.captain)
    ahead = table.player.page().context["current"].ahead
    [opening] = [each.opening for each in ahead if each.pick == "action:attack"]
    assert json.loads(opening) == {"ability": "Wisdom", "target": [table.captain.key]}


def test_an_npcs_odds_are_previewed_only_once_its_sheet_is_open(table):
    attack = (table, table.player, table.ilse, "attack")
    aimed = {"ability": "Agility", "target": table.captain}
    assert "%" not in preview(*attack, **aimed)
    table.gm.do("open-sheet", table.captain)
    assert "DC 14 (Agility 14) 40% 2/5" in preview(*attack, **aimed)


def test_a_contest_is_previewed_with_no_dc_and_no_odds(table):
    shown = preview(table, table.other, table.marrow, "Perception", target=table.ilse, contest=1)
    assert "+3 Knowledge +2 proficient · higher total wins" in shown
    assert "No roll needed" not in shown
    assert "%" not in shown


def test_the_gm_types_the_score_of_someone_with_no_sheet(table, dice):
    request = ask(table, "attack", "someone-else", stranger="the ferryman", ability="Agility")
    assert errors(table.gm, "offer", request, revision=0, fee=0) == {
        "target_score": "Type the Agility of the ferryman."
    }
    offer(table, request, 0, target_score=39)
    assert "39" not in table.player.sees()
    dice.load(17)
    accept(table, request, 0)
    assert latest(table.other).endswith("against their Agility 18 Failure")
    assert not table.campaign.characters.filter(name="the ferryman").exists()


def test_a_blank_score_is_asked_for_once_and_kept(table, dice):
    guard = table.npc("Guard")
    request = ask(table, "spell", guard, ability="Knowledge", sd_cost=2)
    assert "Their Agility" in table.gm.sees()
    offer(table, request, 0, target_score=9)
    assert (fresh(guard).scores, sd(table.ilse)) == ({"Agility": 9}, 6)
    dice.always(8)
    accept(table, request, 2)
    roll(table, table.other, table.marrow, "attack", ability="Wisdom", target=guard)
    assert latest(table.other).endswith("8 Failure")
    assert sd(table.ilse) == 4


def test_a_score_blanked_after_the_offer_is_asked_for_again(table):
    request = ask(table)
    offer(table, request, 1)
    type(table.captain).objects.filter(pk=table.captain.pk).update(scores={})
    assert "yet to give a score" in refusal(table.player, "accept", request, revision=1, price=1)
    assert "Their Influence" in table.gm.sees()


def test_only_so_many_checks_wait_for_one_character(table, monkeypatch):
    monkeypatch.setattr("campaigns.limits.OPEN_REQUESTS_A_CHARACTER", 1)
    ask(table, "Strength", "someone-else")
    aimed = {"pick": "ability:Agility", "target": "someone-else"}
    assert "too many checks" in refusal(table.player, "roll", table.ilse, **aimed)
    assert Approval.objects.count() == 1


def test_one_typed_score_frees_every_check_that_waited_for_it(table):
    attack = {"ability": "Strength", "target": table.npc("Scout")}
    roll(table, table.player, table.ilse, "attack", **attack)
    roll(table, table.other, table.marrow, "attack", **attack)
    assert "already waiting" in refusal(
        table.other, "roll", table.marrow, pick="action:attack", **attack
    )
    table.gm.do("offer", table.campaign.approvals.first(), revision=0, fee=0, target_score=12)
    assert "The GM says go ahead" in table.other.sees()
