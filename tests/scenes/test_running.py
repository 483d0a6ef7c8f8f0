import re

from characters import counters, ledger
from checks.models import Call
from tests.checks import taps
from tests.scenes.stage import called, on_stage, prepare, write
from tests.secrets.tabs import Tab, push_to
from tests.tables import sd, text_of


def test_five_npcs_give_way_to_five_others_in_one_change(either):
    bandits, guards = ([f"{name} {n}" for n in range(5)] for name in ("Bandit", "Guard"))
    road = prepare(either, "The road", bandits)
    gate = prepare(either, "The traitor strikes", guards, title="At the gate")
    assert on_stage(either) == ["Toll Captain"]
    either.gm.do("start-scene", road)
    tab, before = Tab(either.player), either.player.feed()
    either.gm.do("start-scene", gate)
    assert on_stage(either) == guards
    assert either.player.feed() == [
        *before,
        "At the gate Enter Guard 0, Guard 1, Guard 2 and 2 others.",
    ]
    [[frame]] = push_to([tab])
    assert "Guard 4" in frame
    assert "traitor" not in frame + either.player.sees() + either.player.sees("history")
    assert "The traitor strikes" in either.gm.sees()
    assert "More for Bandit" not in either.gm.page().text
    assert "More for Guard 4" in either.gm.page().text


def test_a_scene_with_no_title_tells_only_who_comes_on(either):
    before = either.gm.feed()
    either.gm.do("start-scene", prepare(either, "Quiet", ["Cook"]))
    assert either.gm.feed() == [*before, "Enter Cook."]


def test_one_in_the_wings_waits_for_a_tap_and_goes_back_there(either):
    scene = prepare(either, "Ambush", ["Guard"], wings=["Scout", "Toll Captain"])
    either.gm.do("start-scene", scene)
    assert on_stage(either) == ["Guard"]
    assert "Scout in the wings" in either.gm.sees()
    assert "Scout" not in either.player.sees()
    either.gm.do("on-stage", called(either, "Scout"))
    assert "Scout" in either.player.sees()
    either.gm.do("off-stage", called(either, "Guard"))
    assert "Guard in the wings" in either.gm.sees()


def test_starting_again_restores_the_stage_and_heads_the_feed_only_for_a_new_title(either):
    scene = prepare(either, "Ambush", ["Guard"], wings=["Scout"], title="Dusk")
    either.gm.do("start-scene", scene)
    either.gm.do("on-stage", called(either, "Scout"))
    assert "already running" in either.gm.refused("start-scene", scene)  # from a stale tab
    either.gm.do("start-scene", scene, again="")
    assert on_stage(either) == ["Guard"]
    write(either, scene, title="Night")
    either.gm.do("start-scene", scene, again="")
    assert either.player.feed()[-2:] == ["Dusk Enter Guard.", "Night"]
    assert " ".join(either.player.feed()).count("Dusk") == 1


def test_stress_comes_and_goes_with_the_scene_in_the_same_line(table):
    fight = prepare(table, "Fight", title="Steel", stressed="on")
    before = table.player.feed()
    table.gm.do("start-scene", fight)
    assert "passive scores are off" in table.player.sees()
    table.gm.do("start-scene", prepare(table, "Rest"))
    assert table.player.feed()[len(before) :] == [
        "Steel The scene is stressed: passive scores are off.",
        "A new scene The scene is unstressed: passive scores are on.",
    ]


def test_3d6_has_no_stress(roll_under):
    scene = prepare(roll_under, "Fight", stressed="on")
    roll_under.gm.do("start-scene", scene)
    assert "tressed" not in roll_under.gm.sees("scene", scene) + roll_under.player.sees()


def warning(table, scene, **sent):
    reply = table.gm.do("start-scene", scene, **sent)
    return text_of(reply), re.findall(r'name="may_close" value="(\w+)"', reply.text)


def test_the_gm_is_told_first_what_would_close(table):
    scene = prepare(table, "Elsewhere", ["Cook"], title="The kitchen")
    request = taps.ask(table)
    table.gm.do("name-contest", first=table.marrow, target=table.captain, ability="Strength")
    taps.lock(table, table.other, taps.sides()[0], boost=1)
    taps.call(table, "Stealth", table.ilse, target=table.captain)
    feed = table.gm.feed()
    told, keys = warning(table, scene)
    assert "Ilse’s Negotiation against Toll Captain" in told
    assert "The contest between Marrow and Toll Captain" in told
    assert "Your call for Stealth against Toll Captain" in told
    assert (on_stage(table), table.gm.feed()) == (["Toll Captain"], feed)
    assert taps.held(table.marrow) == 1

    table.gm.do("start-scene", scene, may_close=keys)
    assert on_stage(table) == ["Cook"]
    assert not taps.fresh(request).is_open
    assert (taps.held(table.marrow), sd(table.marrow)) == (0, 6)


def test_what_began_to_wait_after_the_warning_gets_a_new_one(table):
    scene = prepare(table, "Elsewhere")
    taps.call(table, "Stealth", table.ilse, target=table.captain)
    _, keys = warning(table, scene)
    taps.ask(table)
    told, _ = warning(table, scene, may_close=keys)
    assert "Negotiation" in told
    assert on_stage(table) == ["Toll Captain"]


def test_there_is_no_warning_for_an_npc_who_stays_or_a_call_that_is_all_in(table, dice):
    dice.always(10)
    cook = table.npc("Cook", (10,) * 6)
    request = taps.ask(table)
    [roll] = taps.call(table, "Stealth", table.ilse, target=cook)
    table.player.do("answer-call", roll)
    reply = table.gm.do("start-scene", prepare(table, "Next", ["Toll Captain"]))
    assert reply.status_code == 204
    assert taps.fresh(request).is_open
    assert not Call.objects.get().is_open


def test_ending_leaves_an_empty_stage(either):
    scene = prepare(either, "Ambush", ["Guard"], wings=["Scout"])
    either.gm.do("start-scene", scene)
    either.gm.do("end-scene", scene)
    assert on_stage(either) == []
    assert "Scout" not in either.gm.sees()
    assert "Too late" in either.gm.refused("end-scene", scene)


def test_counters_are_kept_between_scenes_until_a_reset(either):
    first, second = prepare(either, "One", ["Guard"]), prepare(either, "Two", ["Toll Captain"])
    for name in ("Guard", "Toll Captain"):
        counters.give(called(either, name), "HP", 10)
        counters.apply([(called(either, name), -7)])
    for scene in (first, second, first):
        either.gm.do("start-scene", scene)
    assert called(either, "Guard").counters[0].value == 3
    either.gm.do("reset-scene", first)
    assert called(either, "Guard").counters[0].value == 10
    assert called(either, "Toll Captain").counters[0].value == 3


def test_a_reset_refills_sd_too(table):
    scene = prepare(table, "One", ["Toll Captain"])
    ledger.take(table.captain, 4)
    table.gm.do("reset-scene", scene)
    assert sd(table.captain) == 6


def test_each_side_lists_the_other_first_and_the_wings_last(table):
    table.gm.do("start-scene", prepare(table, "One", ["Toll Captain", "Guard"], wings=["Scout"]))
    table.npc("Stranger", off_stage=True)

    def targets(reply):
        return text_of(reply.text.partition('<fieldset id="aim"')[2].partition("</fieldset>")[0])

    of_the_captain = targets(table.gm.get("gm-roller", table.captain))
    assert "Ilse Marrow Toll Captain Guard Scout (off stage) Someone else" in of_the_captain
    assert "Toll Captain Guard Ilse Marrow Someone else" in targets(table.player.page())


def test_a_duplicate_of_someone_in_the_wings_waits_beside_them(either):
    later = prepare(either, "The keep", ["Scout"])
    bridge = prepare(either, "The bridge", ["Guard"], wings=["Scout"])
    either.gm.do("start-scene", bridge)
    before = either.player.sees()
    either.gm.do("duplicate-npc", called(either, "Scout"))
    assert "Scout 2 in the wings" in either.gm.sees()
    assert bridge.parts.get(npc__name="Scout 2").in_wings
    assert [part.npc.name for part in later.parts.all()] == ["Scout"]
    assert either.player.sees() == before
