import pytest

from checks.models import CalledRoll
from scenes import limits
from tests.scenes.stage import called, prepare, ready
from tests.tables import Table


def rollers():
    return [roll.character.name for roll in CalledRoll.objects.all()]


def test_one_tap_calls_everyone_who_has_a_player(either):
    scene = prepare(either, "Ambush")
    call = ready(either, scene, "Wisdom", name="Spot the trap")
    either.character(either.gm, "Spare", (10,) * 6)
    assert either.gm.url("make-ready-call", call) not in either.gm.page().text
    either.gm.do("start-scene", scene)
    assert either.gm.url("make-ready-call", call) in either.gm.page().text
    either.gm.do("make-ready-call", call)
    assert rollers() == ["Ilse", "Marrow"]
    assert either.player.url("answer-call", CalledRoll.objects.first()) in either.player.page().text
    assert "Spot the trap" not in either.player.sees()


def test_it_keeps_its_terms_and_whom_it_names(table, dice):
    scene = prepare(table, "Ambush")
    call = ready(table, scene, "Stealth", dc=15, characters=[table.ilse.key])
    table.gm.do("start-scene", scene)
    assert "Stealth · DC 15" in table.gm.sees()
    table.gm.do("make-ready-call", call)
    dice.load(14)
    table.player.do("answer-call", CalledRoll.objects.get())
    assert "DC 15" in table.other.feed()[-1]
    table.player.do("remove-character", table.ilse)
    assert "Nobody" in table.gm.refused("make-ready-call", call)


@pytest.mark.parametrize("system", ["d20", "roll_under"])
def test_it_can_be_prepared_before_there_is_a_party(db, system):
    table = Table(system)
    assert ready(table, prepare(table, "One"), "Wisdom").name == "Wisdom"


def test_a_target_from_the_scene_is_offered_and_its_blank_score_asked_for_now(table):
    scene = prepare(table, "Ambush", wings=["Scout"])
    table.npc("Stranger", off_stage=True)
    offered = table.gm.sees("new-ready-call", scene)
    assert "Scout (off stage)" in offered
    assert "Stranger" not in offered
    scout, pick = called(table, "Scout"), table.pick("Perception")
    assert "of Scout" in table.gm.refused("new-ready-call", scene, pick=pick, target=scout)
    call = ready(table, scene, "Perception", target=scout, target_score=16)
    table.gm.do("make-ready-call", call)
    assert "Scout" not in table.player.sees()
    table.gm.do("remove-character", scout)
    assert "who was removed" in table.gm.refused("make-ready-call", call)


def resaved(table, call):
    form = table.gm.get("change-ready-call", call).context["form"]
    shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
    before = call.attempt_data, call.name, list(call.rollers.all())
    table.gm.do("change-ready-call", call, **shown)
    call.refresh_from_db()
    return before == (call.attempt_data, call.name, list(call.rollers.all()))


def test_the_form_opens_with_all_that_was_saved(table, roll_under):
    scene, aimed = prepare(table, "One"), {"target": table.captain}
    for what, terms in [
        ("Wisdom", {"dc": 12, "hidden": "on", "audience": "blind", "note": "Listen"}),
        ("Stealth", {**aimed, "edge": "advantage", "characters": [table.ilse.key]}),
        ("attack", {**aimed, "ability": "Agility", "dc_shift": -2}),
        ("attack", aimed),
    ]:
        assert resaved(table, ready(table, scene, what, **terms))
    scene = prepare(roll_under, "One")
    assert resaved(roll_under, ready(roll_under, scene, "Riding", difficulty=-2, ability="Wisdom"))


def test_the_limit_and_removing(table):
    scene = prepare(table, "One")
    calls = [ready(table, scene, "Wisdom") for _ in range(limits.READY_CALLS)]
    assert "at most 12" in table.gm.refused("new-ready-call", scene, pick="ability:Wisdom")
    table.gm.do("remove-ready-call", calls[0])
    assert table.gm.post("make-ready-call", calls[0]).status_code == 404


@pytest.mark.parametrize("audience", ["public", "secret"])
def test_two_taps_call_once(table, dice, audience):
    dice.always(10)
    call = ready(table, prepare(table, "Ambush"), "Wisdom", audience=audience)
    table.gm.do("make-ready-call", call)
    table.gm.refused("make-ready-call", call)
    assert rollers() == ["Ilse", "Marrow"]


def test_a_later_tap_calls_those_who_do_not_still_owe_the_roll(table, dice):
    dice.always(10)
    call = ready(table, prepare(table, "Ambush"), "Wisdom")
    table.gm.do("make-ready-call", call)
    table.player.do("answer-call", CalledRoll.objects.first())
    table.gm.do("make-ready-call", call)
    assert rollers() == ["Ilse", "Marrow", "Ilse"]
