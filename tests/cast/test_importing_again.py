"""A row is known by its name, its scene and its order, whatever has become of its NPCs."""

import random

import pytest

from cast.models import Origin
from tests.cast.bringing import Previewed, bring_in, described, npcs
from tests.scenes.stage import write_note
from tests.transfer.moving import export, imported, sit

GOBLINS = "Name,HP,Scene\nGoblin,7,Road\nGoblin,21,Cave\n"
GUARDS = "Name,HP,Scene,Qty\nGuard,5,{scene},{count}\nGuard,30,Gate,2\n"


def hit_points(table):
    """In the order of making."""
    return {name: npc.counters[0].maximum for name, npc in npcs(table).items() if npc.counters}


def start(table, scene):
    table.gm.do("start-scene", table.campaign.scenes.get(name=scene))


def test_new_npcs_are_numbered_around_the_names_that_the_file_gives(table):
    bring_in(table, "Name,Qty\nImp,2\nimp,\nImp 3,\nImp,1\nUnit 731,2")
    imps = ["Imp", "Imp 2", "imp 4", "Imp 3", "Imp 5"]
    assert list(npcs(table))[1:] == [*imps, "Unit 731", "Unit 731 2"]


def test_two_in_the_wings_and_one_on_stage_show_a_plain_goblin(table):
    bring_in(table, "Name,Scene,Qty\nGoblin,Road (wings),2\nGoblin,Road,")
    before = len(table.gm.feed())
    start(table, "Road")
    assert [name for name, npc in npcs(table).items() if npc.on_stage] == ["Goblin"]
    assert table.gm.feed()[before:] == ["Enter Goblin."]


@pytest.mark.parametrize("scene", ["Road", "Cave"])
def test_the_same_file_changes_nothing_after_a_start_and_a_duplicate(table, scene):
    bring_in(table, GOBLINS)
    start(table, scene)
    table.gm.do("duplicate-npc", npcs(table)["Goblin"])
    before = export(table.campaign)
    bring_in(table, GOBLINS)
    assert export(table.campaign) == before
    assert "Nothing changed." in table.gm.sees("cast")


def test_a_mended_row_updates_its_own_and_the_preview_says_how(table):
    bring_in(table, GOBLINS)
    start(table, "Cave")
    preview = Previewed(table.gm, GOBLINS.replace("7", "9") + "Goblin,3,Road")
    for said in ("updates Goblin 2: HP 7 → 9", "no change to Goblin ", "adds Goblin 3"):
        assert said in preview.text
    preview.save()
    assert hit_points(table) == {"Goblin 2": 9, "Goblin": 21, "Goblin 3": 3}


@pytest.mark.parametrize("is_older", [False, True])
def test_mending_a_count_changes_no_other_row(table, is_older):
    bring_in(table, GUARDS.format(scene="Gate", count="1d4"))
    if is_older:
        Origin.objects.all().delete()
    bring_in(table, GUARDS.format(scene="Gate", count=3))
    assert list(hit_points(table).values()) == [30, 30, 5, 5, 5]


def test_mending_a_scene_changes_no_other_row(table):
    bring_in(table, GUARDS.format(scene="Gate", count=1))
    bring_in(table, GUARDS.format(scene="Tower", count=1))
    assert hit_points(table) == {"Guard": 5, "Guard 2": 30, "Guard 3": 30}
    assert [described(table)[name][2] for name in ("Guard", "Guard 2")] == [
        ["Gate", "Tower"],
        ["Gate"],
    ]


def test_an_unticked_row_keeps_its_npcs_from_the_others(table):
    bring_in(table, GUARDS.format(scene="Gate", count=1))
    Previewed(table.gm, GUARDS.format(scene="Gate", count=2).replace("30", "31")).save(rows=[2])
    assert list(hit_points(table).values()) == [5, 30, 30, 5]


def test_one_row_pasted_alone_takes_nobody_from_another_scene(table):
    bring_in(table, GOBLINS)
    bring_in(table, "Name,HP,Scene,Qty\nGoblin,8,Road,2")
    assert list(hit_points(table).values()) == [8, 21, 8]


def test_a_row_takes_up_those_of_its_name_who_were_made_by_hand(table):
    table.gm.do("make-npc", name="Guard x2")
    bring_in(table, "Name,HP,Scene,Qty\nGuard,9,Gate,3")
    assert hit_points(table) == {"Guard": 9, "Guard 2": 9, "Guard 3": 9}


def test_the_download_means_the_npcs_by_the_numbers_that_they_have_now(table):
    bring_in(table, "Name,HP,Scene\nGoblin,7,Road (wings)\nGoblin,21,Road")
    start(table, "Road")
    download = table.gm.page("cast-csv").getvalue()
    bring_in(table, download.replace(b",7,", b",8,"), "cast.csv")
    assert hit_points(table) == {"Goblin 2": 8, "Goblin": 21}


def test_a_note_follows_its_row_until_the_gm_edits_it(table):
    def note_after(brought):
        bring_in(table, f"Name,Notes\nImp,{brought}")
        return npcs(table)["Imp"].gm_note

    assert [note_after(each) for each in ("Bites", "Stings", "", "Spits")][1:] == [
        *("Stings", "Stings", "Spits")
    ]
    write_note(table.gm, npcs(table)["Imp"], gm_note="Spits. Owes Ilse gold")
    assert "your own note on Imp stays" in Previewed(table.gm, "Name,Notes\nImp,Hisses").text
    assert {note_after(each) for each in ("Spits", "Hisses")} == {"Spits. Owes Ilse gold"}
    write_note(table.gm, npcs(table)["Imp"], gm_note="")
    assert note_after("Hisses") == ""


def test_a_note_typed_here_can_be_added_to_in_a_spreadsheet_but_not_replaced(table):
    write_note(table.gm, table.captain, gm_note="Vain")
    for brought, kept in (("Brave", "Vain"), ("Vain and brave", "Vain and brave")):
        bring_in(table, f"Name,Notes\nToll Captain,{brought}")
        assert npcs(table)["Toll Captain"].gm_note == kept


def test_rows_are_still_known_after_the_campaign_has_moved(table):
    bring_in(table, GOBLINS)
    start(table, "Cave")
    file = export(table.campaign)
    copy = imported(file)
    assert export(copy) == file
    mended = Previewed(sit(copy, "GM"), "Name,HP,Scene\nGoblin,9,Road")
    assert "updates Goblin 2: HP 7 → 9" in mended.text


@pytest.mark.parametrize("seed", range(6))
def test_after_any_play_mending_one_row_changes_only_its_npcs(table, seed):
    chance = random.Random(seed)
    names, scenes = ["Orc", "Orc", "Orc 2", "Imp"], ["Road", "Road (wings)", "Cave", ""]
    rows = [
        [chance.choice(names), hp, chance.choice(scenes), chance.randint(1, 3)]
        for hp in range(10, 16)
    ]

    def bring():
        bring_in(table, "Name,HP,Scene,Qty\n" + "\n".join(",".join(map(str, r)) for r in rows))

    bring()
    for step in range(6):
        npc = chance.choice(list(npcs(table).values())[1:])
        table.gm.post(chance.choice(["on-stage", "on-stage", "duplicate-npc"]), npc)
        before, row = hit_points(table), chance.choice(rows)
        was, row[1] = row[1], 100 + step
        bring()
        changed = {name: hp for name, hp in before.items() if hit_points(table)[name] != hp}
        assert (list(changed.values()), len(hit_points(table))) == ([was] * row[3], len(before))
