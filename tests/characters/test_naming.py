"""NPCs' numbers: final once met, and never a sign of someone unseen."""

import json
import random
from importlib import import_module

import pytest
from django.apps import apps

from tests.checks.taps import fresh
from tests.refusals import refusal
from tests.scenes.stage import called, on_stage, prepare
from tests.secrets.moves import roll
from tests.transfer.moving import export, imported, sit


def cast_of(table):
    return [npc.name for npc in table.campaign.characters.in_play().filter(is_npc=True)][1:]


def test_whoever_first_comes_on_takes_the_lowest_number_and_the_unseen_give_way(table):
    table.gm.do("make-npc", name="Goblin x4", off_stage=1)
    table.gm.do("on-stage", called(table, "Goblin 3"))
    assert cast_of(table) == ["Goblin 2", "Goblin 3", "Goblin", "Goblin 4"]
    assert "Goblin 3 comes on as Goblin. Goblin, off stage, is now" in table.gm.feed()[-1]
    assert "Goblin" not in " ".join(table.player.feed())


def test_those_who_were_met_and_left_keep_their_names(table):
    table.gm.do("make-npc", name="3 Guard")
    table.gm.do("off-stage", called(table, "Guard"))
    table.gm.do("remove-character", called(table, "Guard 2"))
    table.gm.do("duplicate-npc", called(table, "Guard 3"))
    table.gm.do("on-stage", called(table, "Guard"))
    assert cast_of(table) == ["Guard", "Guard 3", "Guard 4"]


def test_a_lone_closing_number_is_part_of_the_name(table):
    unit = table.npc("Unit 731", off_stage=True)
    table.gm.do("on-stage", unit)
    table.gm.do("duplicate-npc", unit)
    table.gm.do("duplicate-npc", called(table, "Unit 731 2"))
    assert cast_of(table) == ["Unit 731", "Unit 731 2", "Unit 731 3"]


def test_a_number_typed_onto_the_stage_stands_unless_it_would_tell_of_someone(table):
    for name in ("Room 101", "Room 102"):
        table.gm.do("make-npc", name=name)
    table.gm.do("make-npc", name="Imp x2", off_stage=1)
    table.gm.do("make-npc", name="Imp 3")
    assert on_stage(table)[1:] == ["Room 101", "Room 102", "Imp"]


@pytest.mark.parametrize("name", ["Goblin", "x" * 57])
def test_a_copy_whose_original_was_renamed_unseen_comes_on_unnumbered(table, name):
    original = table.npc(name, off_stage=True)
    table.gm.do("duplicate-npc", original)
    table.campaign.characters.filter(pk=original.pk).update(name="Grik")
    table.gm.do("on-stage", table.campaign.characters.latest("pk"))
    assert cast_of(table) == ["Grik", name]


@pytest.mark.parametrize("typed", ["Goblin x3", "Goblin X 3", "Goblin×3", "3 Goblin", "3x Goblin"])
def test_several_are_added_at_once(table, typed):
    table.gm.do("make-npc", name=typed, unless_found=1)
    assert on_stage(table)[1:] == ["Goblin", "Goblin 2", "Goblin 3"]


def test_more_of_a_kind_are_copies_and_a_count_has_a_limit(table):
    scene = prepare(table, "Bridge", ["toll captain x2", "Rex 2", "1984 Smith"])
    assert cast_of(table) == ["Toll Captain 2", "Toll Captain 3", "Rex 2", "1984 Smith"]
    assert called(table, "Toll Captain 3").scores == table.captain.scores
    assert scene.parts.count() == 4
    for typed in ("Imp x0", "Imp x101"):
        assert refusal(table.gm, "make-npc", name=typed) == "Add from 1 to 100 at once."


def test_a_revealed_roll_is_a_meeting(table, dice):
    table.gm.do("make-npc", name="Spy x3", off_stage=1)
    spy = called(table, "Spy 3")
    dice.load(9)
    roll(table, table.gm, spy, "Wisdom", score=10)
    table.gm.do("reveal", table.last_roll())
    assert "Spy’s Wisdom" in table.player.feed()[-1]
    assert "Spy 3" not in table.player.sees()
    table.gm.do("on-stage", called(table, "Spy 3"))
    assert (fresh(spy).name, on_stage(table)[1:]) == ("Spy", ["Spy 2"])


@pytest.mark.parametrize("seed", range(4))
def test_in_any_play_the_table_meets_the_numbers_in_turn_and_none_changes(table, seed):
    chance, met = random.Random(seed), {}
    goblins = table.campaign.characters.filter(name__startswith="Goblin")
    for _ in range(30):
        tap = chance.choice(["on-stage"] * 3 + ["duplicate-npc", "off-stage", "remove-character"])
        if chance.random() < 0.2 or not goblins.in_play():
            table.gm.do("make-npc", name="Goblin x2", off_stage=chance.choice(["", "on", "on"]))
        else:
            table.gm.post(tap, chance.choice(goblins.in_play()))
        for npc in goblins.filter(on_stage=True):
            assert met.setdefault(npc.pk, npc.name) == npc.name
        assert list(met.values()) == ["Goblin", *(f"Goblin {n}" for n in range(2, 99))][: len(met)]
        names = [npc.name for npc in goblins.in_play()]
        assert len(names) == len(set(names))


def met_and_left(table, dice):
    """Guard rolled and Guard 3 was attacked. Guard 2 was only talked of, and rolled in secret."""
    guards = [table.npc(name, (10,) * 6) for name in ("Guard", "Guard 2", "Guard 3")]
    dice.load(9, 9, 9)
    roll(table, table.gm, guards[0], "Wisdom")
    roll(table, table.gm, guards[1], "Wisdom", audience="secret")
    roll(table, table.player, table.ilse, "attack", target=guards[2], ability="Agility")
    table.player.do("send-line", text="Is there a Guard 2?")
    for guard in guards:
        table.gm.do("off-stage", guard)


def met_names(campaign):
    return [npc.name for npc in campaign.characters.filter(met=True)]


def test_in_older_data_whoever_is_on_stage_or_in_a_public_entry_was_met(table, dice):
    met_and_left(table, dice)
    table.campaign.characters.update(met=False)
    import_module("characters.migrations.0009_met_and_stem").mark_all_met(apps, None)
    assert met_names(table.campaign) == ["Toll Captain", "Guard", "Guard 3"]


def test_an_export_says_who_was_met_and_an_older_one_shows_it(table, dice):
    met_and_left(table, dice)
    table.gm.do("make-npc", name="Imp", off_stage=1)
    content = json.loads(export(table.campaign))
    copy = imported(json.dumps(content).encode())
    assert met_names(copy) == ["Toll Captain", "Guard", "Guard 2", "Guard 3"]
    assert "Imp in the wings" in sit(copy, "GM").sees()
    for row in content["characters"]:
        row.pop("met", None)
    older = imported(json.dumps(content | {"version": 2}).encode())
    assert met_names(older) == ["Toll Captain", "Guard", "Guard 3"]
