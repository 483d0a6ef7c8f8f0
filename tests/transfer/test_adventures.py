"""Chosen scenes go to another campaign as one file."""

import json
import re
from io import BytesIO

import pytest

from campaigns.models import Seat
from characters import ledger
from checks.moves.move import moves_of
from scenes.models import ReadyCall
from tests import tables
from tests.handouts.writing import show
from tests.pictures.drawn import status_of
from tests.refusals import nothing_changes, refusal
from tests.scenes import stage
from tests.secrets.twins import KEY
from tests.transfer.adventures import bring, by_hand, packed, prepare, preview
from tests.transfer.moving import edited, export, imported, load_every_page, sit, upload
from transfer.adventures.actions import bring_adventure
from transfer.adventures.plan import plan_for
from web.refusals import Refused


def elsewhere(table):
    other = tables.Table(table.campaign.system, "Saltmarsh")
    other.wren = other.character(other.player, "Wren", (12,) * 6)
    return other


def npcs(table):
    return [npc.name for npc in table.campaign.characters.in_play().filter(is_npc=True)]


def without_ids(content):
    return re.sub(r"skill-\d+", "", KEY.sub("", content.decode()))


def test_the_chosen_scenes_arrive_whole_and_can_be_run(either, dice):
    file, there = packed(either, *prepare(either)), elsewhere(either)
    with nothing_changes():
        assert "2 scenes, 5 NPCs, 1 handout and 3 pictures" in preview(there, file).text
    bring(there, file)
    assert without_ids(packed(there)) == without_ids(file)
    assert sorted(npcs(there)) == ["Ferryman", "Goblin", "Goblin 2", "Scout", "Toll Captain"]
    assert stage.on_stage(there) == []
    pictures = list(there.campaign.pictures.values_list("key", flat=True))
    assert [status_of(there.player, key) for key in pictures] == [404] * 3

    dice.always(4)
    there.gm.do("start-scene", there.campaign.scenes.get(name="Bridge"))
    assert stage.on_stage(there) == ["Toll Captain", "Goblin", "Goblin 2"]
    scout = stage.called(there, "Scout")
    assert scout.gm_note == "Afraid\nof heights"
    there.gm.do("on-stage", scout)
    there.gm.do("roll-move", scout, move=moves_of(scout)[1], targets=[there.wren.key])
    calls = ReadyCall.objects.filter(scene__campaign=there.campaign)
    there.gm.do("make-ready-call", calls.get(name="Hold on"))
    assert [str(roll) for roll in there.campaign.calls.get().rolls.all()] == ["Wren"]
    load_every_page(there.campaign)
    assert export(imported(export(there.campaign))) == export(there.campaign)


def test_play_leaves_no_trace_in_the_file(table, dice):
    bridge, ferry = prepare(table)
    before = packed(table, bridge, ferry)
    dice.always(4)
    gm, scout = table.gm, stage.called(table, "Scout")
    gm.do("start-scene", bridge)
    gm.do("on-stage", scout)
    gm.do("open-sheet", scout)
    gm.do("roll-move", scout, move=moves_of(scout)[1], targets=[table.ilse.key])
    gm.do("add-condition", scout, name="Soaked")
    gm.do("change-counter", scout, counter=scout.counters[0].key, amount="2")
    ledger.take(stage.called(table, "Scout"), 2)
    show(table, bridge.handouts.get())
    table.character(table.join("Cy"), "Odo", (10,) * 6)
    assert packed(table, bridge, ferry) == before
    for absent in ("Ilse", "Ana", "Crypt", "Ghoul", "stray", "Deception", scout.key, bridge.key):
        assert absent not in before.decode()


def test_a_ready_call_takes_its_target_along_unless_that_was_removed(table):
    scene = stage.prepare(table, "Gate", ["Toll Captain"])
    stage.ready(table, scene, "Wisdom", name="Read him", target=table.captain)
    table.gm.do("drop-from-scene", scene, npc=table.captain)
    there = elsewhere(table)
    bring(there, packed(table))
    assert there.campaign.scenes.get().ready_calls.get().target.name == "Toll Captain"
    table.gm.do("remove-character", table.captain)
    assert "Read him" not in packed(table).decode()


def test_a_file_that_tells_of_play_still_arrives_unseen_and_fresh(table):
    played = {"on_stage": True, "met": True, "sheet_open": True, "sd": 1, "sd_max": 6}
    played |= {"counters": [{"name": "HP", "value": 1, "maximum": 7}]}
    played |= {"conditions": [{"name": "Soaked"}]}
    file = by_hand("d20", characters=[{"id": "bat", "name": "Bat", **played}])
    table.gm.do("starting-counters", name="Luck", maximum=3)
    bring(table, edited(file, "scenes[0].is_running", True))
    bat = stage.called(table, "Bat")
    assert (bat.is_npc, bat.on_stage, bat.met, bat.sheet_open) == (True, False, False, False)
    assert (bat.sd, bat.movements.get().amount, bat.conditions) == (6, 6, ())
    assert [(each.name, each.value) for each in bat.counters] == [("HP", 7), ("Luck", 3)]
    assert not table.campaign.scenes.get().is_running


def test_the_same_file_twice_adds_nothing_even_after_renaming_and_a_move(either):
    file, there = packed(either, *prepare(either)), elsewhere(either)
    bring(there, file)
    stage.write(there, there.campaign.scenes.get(name="Bridge"), name="The span")
    moved = elsewhere(either)
    moved.campaign = imported(export(there.campaign))
    moved.gm = sit(moved.campaign, there.gm.seat.name)
    for table in (there, moved, either):
        with nothing_changes():
            assert "It is already here" in bring(table, file)


def test_a_file_written_by_hand_is_known_again_and_is_not_taken_for_another(table):
    bring(table, by_hand("d20"))
    bring(table, json.dumps(by_hand("d20"), indent=2).encode("utf-16"))
    bring(table, edited(by_hand("d20"), "characters[0].name", "Owl"))
    assert stage.order(table) == ["The belfry", "The belfry 2"]
    assert npcs(table) == ["Toll Captain", "Bat", "Owl"]


def test_a_later_file_shares_what_came_before_and_a_removed_scene_comes_back(table):
    (bridge, ferry), there = prepare(table), elsewhere(table)
    bring(there, packed(table, bridge))
    told = bring(there, packed(table, bridge, ferry))
    assert "left as they are: Bridge, Toll Captain, The letter." in told
    there.gm.do("remove-scene", there.campaign.scenes.get(name="Bridge"))
    there.gm.do("remove-character", stage.called(there, "Scout"))
    assert "1 scene, 1 NPC and 2 pictures" in bring(there, packed(table, bridge))
    assert stage.order(there) == ["Ferry", "Bridge"]
    assert npcs(there) == ["Toll Captain", "Goblin", "Goblin 2", "Ferryman", "Scout"]
    assert there.campaign.handouts.get().scenes.count() == 2


def test_like_npcs_are_numbered_on_and_no_number_tells_of_the_unseen(table):
    stage.prepare(table, "Road", ["Goblin x4"])
    cave = stage.prepare(table, "Cave", ["Goblin 2", "Goblin 4", "Unit 731"])
    there = elsewhere(table)
    there.gm.do("make-npc", name="Goblin")
    stage.prepare(there, "cave", ["Goblin x2"])
    told = bring(there, packed(table, cave))
    assert "Cave arrives as Cave 2. Goblin 2 arrives as Goblin 4." in told
    assert npcs(there) == ["Goblin", *(f"Goblin {n}" for n in range(2, 6)), "Unit 731"]
    there.gm.do("start-scene", there.campaign.scenes.get(name="Cave 2"))
    assert stage.on_stage(there) == ["Goblin 2", "Goblin 3", "Unit 731"]


def test_a_copy_that_travels_without_its_likes_comes_on_with_no_number(table):
    stage.prepare(table, "Road", ["Goblin x4"])
    there = elsewhere(table)
    bring(there, packed(table, stage.prepare(table, "Cave", ["Goblin 4"])))
    there.gm.do("start-scene", there.campaign.scenes.get())
    assert stage.on_stage(there) == ["Goblin"]


def test_a_skill_of_the_same_name_is_the_campaigns_own(either):
    file, there = packed(either, *prepare(either)), elsewhere(either)
    there.gm.do("new-skill", name="RIGGING", ability="Strength", aim="U")
    own, feed = there.skill("RIGGING"), there.player.feed()
    assert "players will see" not in bring(there, file)
    scout = stage.called(there, "Scout")
    assert (scout.training, moves_of(scout)[0].check["skill"]) == ({own.key: 1}, own.key)
    assert there.player.feed() == feed


def test_a_new_skill_can_be_left_out(either):
    file, there = packed(either, *prepare(either)), elsewhere(either)
    told = bring(there, file, skills=[])
    assert "Rigging for Scout, the ready call “Spot the knot”" in told
    scout = stage.called(there, "Scout")
    assert not there.campaign.skills.filter(name="Rigging").exists()
    assert scout.training == {}
    assert "was removed" in there.gm.sees("moves", scout)
    calls = there.campaign.scenes.get(name="Bridge").ready_calls.all()
    assert [call.name for call in calls] == ["Hold on"]
    assert export(imported(export(there.campaign))) == export(there.campaign)


def test_nothing_is_added_that_the_preview_did_not_show(table):
    file, there = packed(table, *prepare(table)), elsewhere(table)
    seen = preview(there, file)
    there.gm.do("remove-skill", there.skill("Endurance"))
    told = refusal(there.gm, "bring-adventure", file=upload(file), stamp=seen.stamp)
    assert "changed since the preview" in told


def test_two_at_the_same_moment_add_it_once(table):
    file, there = packed(table, *prepare(table)), elsewhere(table)
    seat = Seat.objects.get(pk=there.gm.seat.pk)
    first, second = (plan_for(seat.campaign, BytesIO(file)) for _ in range(2))
    bring_adventure(seat, first)
    with nothing_changes(), pytest.raises(Refused, match="changed at the same moment"):
        bring_adventure(seat, second)


def test_a_faulty_file_is_refused_with_its_cause(table):
    file, there = packed(table, *prepare(table)), elsewhere(table)
    character = table.player.page("export-character", table.ilse).getvalue()
    for content, cause in [
        (file[:-40], "damaged"),
        (export(table.campaign), "This is a whole campaign"),
        (character, "This is one character"),
        (by_hand("roll_under"), "This adventure plays"),
        (edited(file, "version", 99), "A newer Checkroom"),
        (edited(file, "entries", []), "unknown field “entries”"),
        (edited(file, "scenes", []), "has no scenes"),
        (edited(file, "scenes[1].npcs", []), "is in no scene. The field is characters[4]."),
        (edited(file, "scenes[1].name", " "), "scenes[1].name"),
        (edited(file, "scenes[1].handouts", ["lost"]), "no handout has the id “lost”"),
        (edited(file, "characters[1].scores.Agility", 99), "characters[1].scores.Agility"),
        (edited(file, "characters[1].moves[0].effect.formula", "1d"), "characters[1].moves[0]"),
        (edited(file, "characters[1].counters[0].maximum", -1), "counters[0].maximum"),
        (edited(file, "pictures[0].webp", "AAAA"), "a still WebP"),
        (edited(file, "skills", []), "no skill has the id"),
    ]:
        for name in ("preview-adventure", "bring-adventure"):
            assert cause in refusal(there.gm, name, file=upload(content))
    assert "This is an adventure" in there.gm.refused("import-character", file=upload(file))


@pytest.mark.parametrize(
    ("limit", "most", "cause"),
    [
        ("campaigns.limits.CHARACTERS", 4, "at most 4 NPCs. This one has 0"),
        ("campaigns.limits.SKILLS", 3, "no room for Rigging"),
        ("scenes.files.Scenes.most", 2, "at most 2 scenes"),
        ("handouts.files.Handouts.most", 1, "at most 1 handouts"),
        ("pictures.limits.PICTURES", 2, "the GM’s pictures are limited"),
        ("pictures.limits.GMS_BYTES", 100, "the GM’s pictures are limited"),
        ("transfer.limits.ADVENTURE_BYTES", 1000, "over the limit of 1 KB"),
        ("transfer.adventures.rows.ADVENTURE_PARTS", 7, "list 8 NPCs and handouts"),
    ],
)
def test_past_a_limit_nothing_is_added(table, monkeypatch, limit, most, cause):
    file, there = packed(table, *prepare(table)), elsewhere(table)
    stage.prepare(there, "Own")
    there.campaign.handouts.create(title="Own")
    seen = preview(there, file)
    monkeypatch.setattr(limit, most)
    sent = {"file": upload(file), "stamp": seen.stamp, "skills": seen.skills}
    assert cause in refusal(there.gm, "bring-adventure", **sent)


def test_no_file_is_given_out_that_could_not_be_brought_in(table, monkeypatch):
    bridge, ferry = prepare(table)
    monkeypatch.setattr("transfer.adventures.packing.ADVENTURE_BYTES", len(packed(table, ferry)))
    assert packed(table, ferry)
    assert "Tick fewer scenes" in table.gm.page("download-adventure").text
    table.gm.do("remove-scene", bridge)
    assert "no longer there" in table.gm.page("download-adventure", scenes=[bridge.key]).text


def test_too_many_pictures_are_refused_before_any_is_read(table, monkeypatch):
    prepare(table)
    table.campaign.pictures.update(size=9_000_000)
    monkeypatch.delattr("pictures.files.webp_of")
    assert "limited to 40 MB" in table.gm.page("download-adventure").text
