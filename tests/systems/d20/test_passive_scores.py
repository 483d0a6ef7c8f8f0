import pytest

from checks.models import CalledRoll
from tests.checks.taps import call, fresh, latest, preview, rewrite, roll
from tests.refusals import errors, nothing_changes, refusal
from tests.tables import sd


def choose(table, discipline, **scores):
    rewrite(table.ilse, training={table.skill(discipline).key: 1}, **scores)


def took_no_roll(table):
    return latest(table.player).endswith("No roll needed")


@pytest.mark.parametrize(
    ("score", "shift", "scene", "passes"),
    [(15, 0, None, False), (16, 0, None, True), (16, 2, None, False), (16, 0, "stress", False)],
)
def test_a_calm_task_needs_no_roll_when_the_dc_is_under_the_score(
    table, dice, score, shift, scene, passes
):
    choose(table, "History", Knowledge=score)
    if scene:
        table.gm.do(scene)
    [called] = call(table, "History", table.ilse, dc_shift=shift)
    dice.load(10)
    table.player.do("answer-call", called)
    assert took_no_roll(table) == bool(dice.faces) == passes


@pytest.mark.parametrize(
    ("discipline", "own", "theirs", "passes"),
    [
        ("Perception", {"Knowledge": 16}, {"Agility": 16}, True),
        ("Perception", {"Knowledge": 16}, {"Agility": 17}, False),
        ("Stealth", {"Agility": 17}, {"Knowledge": 16}, True),
        ("Stealth", {"Agility": 17}, {"Knowledge": 17}, False),
        ("Insight", {"Wisdom": 20}, {"Influence": 3}, False),
    ],
)
def test_only_perception_and_stealth_are_passive_against_a_creature(
    table, dice, discipline, own, theirs, passes
):
    choose(table, discipline, **own)
    rewrite(table.captain, **theirs)
    shown = preview(table, table.player, table.ilse, discipline, target=table.captain)
    assert "No roll needed" not in shown
    dice.load(10)
    roll(table, table.player, table.ilse, discipline, target=table.captain)
    assert took_no_roll(table) == bool(dice.faces) == passes


def test_strain_counts_and_the_cost_is_still_paid(table, dice):
    choose(table, "Arcana", Knowledge=16)
    assert "No roll needed" in preview(table, table.player, table.ilse, "Arcana", sd_cost=3)
    assert "No roll needed" not in preview(table, table.player, table.ilse, "Arcana", sd_cost=4)
    roll(table, table.player, table.ilse, "Arcana", sd_cost=3)
    assert took_no_roll(table)
    assert sd(table.ilse) == 3


def test_a_discipline_that_was_not_chosen_has_no_passive_score(table):
    assert "No roll needed" not in preview(table, table.other, table.marrow, "History")


def test_stress_is_announced_and_switched_once(table):
    assert "Perception 16" in table.gm.sees()
    table.gm.do("stress")
    assert latest(table.player) == "The scene is stressed: passive scores are off."
    assert "Perception off" in table.gm.sees()
    assert refusal(table.gm, "stress") == "The scene is already stressed."
    table.gm.do("calm")
    assert "Perception 16" in table.gm.sees()


def test_the_gm_sees_who_must_roll_then_calls_just_those(table, dice):
    lurker = table.npc("Lurker", (10, 16), off_stage=True)
    check = {"skill": table.skill("Perception").key, "target": lurker.key}
    with nothing_changes():
        shown = table.gm.sees("passive-check", **check)
    assert "Ilse no passive score Must roll 30%" in shown
    assert "Marrow passive 16 No roll needed" in shown

    table.gm.do("passive-check", **check)
    called = CalledRoll.objects.get()
    assert called.character == table.ilse
    assert "The GM calls on Ilse: Perception" in table.player.sees()
    assert "Lurker" not in table.player.sees()
    dice.load(15)
    table.player.do("answer-call", called)
    assert latest(table.other) == "Ilse Perception 15 +1 Knowledge · DC hidden 16 Success"


@pytest.mark.parametrize(("dc", "standing"), [(15, "No roll needed"), (16, "Must roll")])
def test_a_passive_check_against_a_dc(table, dc, standing):
    shown = table.gm.sees("passive-check", skill=table.skill("Perception").key, dc=dc)
    assert f"Marrow passive 16 {standing}" in shown


def test_a_passive_check_asks_for_a_blank_score_and_keeps_it(table):
    lurker = table.npc("Lurker", off_stage=True)
    check = {"skill": table.skill("Perception").key, "target": lurker.key}
    assert "Their Agility" in table.gm.sees("passive-check", **check)
    assert list(errors(table.gm, "passive-check", **check)) == ["target_score"]
    table.gm.do("passive-check", target_score=12, **check)
    assert fresh(lurker).scores == {"Agility": 12}


def test_nobody_is_called_when_everybody_passes(table):
    choose(table, "Perception")
    check = {"skill": table.skill("Perception"), "dc": 5}
    assert refusal(table.gm, "passive-check", **check) == "Nobody needs to roll."


@pytest.mark.parametrize(
    ("discipline", "dc", "passes"),
    [("Perception", 16, True), ("Perception", 17, False), ("Medicine", 5, False)],
)
def test_a_set_dc_stands_in_for_a_blank_score(table, dice, discipline, dc, passes):
    choose(table, discipline, Knowledge=16)
    [called] = call(table, discipline, table.ilse, target=table.npc("Scout"), dc=dc)
    dice.load(10)
    table.player.do("answer-call", called)
    assert took_no_roll(table) == passes


@pytest.mark.parametrize(
    "terms", [{"name": "perception"}, {"name": "Awareness", "sense": "perception"}]
)
def test_perception_that_is_removed_and_added_again_has_its_passive_rule(table, terms):
    table.gm.do("remove-skill", table.skill("Perception"))
    table.gm.do("new-skill", ability="Knowledge", aim="T/U", **terms)
    added = table.skill(terms["name"])
    rewrite(table.marrow, training={added.key: 1})
    table.other.do("roll", table.marrow, pick=f"skill:{added.key}", target=table.captain)
    assert "No roll needed" in latest(table.gm)


@pytest.mark.parametrize("terms", [{"aim": "U"}, {"aim": "T", "target_ability": "Wisdom"}])
def test_a_passive_rule_that_could_never_apply_is_refused(table, terms):
    sneaking = {"name": "Sneaking", "ability": "Agility", "sense": "stealth"}
    assert "a creature’s Knowledge" in refusal(table.gm, "new-skill", **sneaking, **terms)
