"""The GM's whole cast: finding NPCs, and changing several at once."""

import re

import pytest

from cast.search import FIRST_ROWS
from tests.cast.bringing import bring_in, npcs, scenes_of
from tests.secrets.moves import NO_SUCH_KEY, roll

CAST = """Name,Scene,Qty,Notes
Guard,Bridge,10,
Élodie,Ferry,,Bribed a guard
Old Tam,,,
"""


@pytest.fixture
def table_of_either(either):
    bring_in(either, CAST)
    return either


def listed(table, **fields):
    return [row.npc.name for row in table.gm.do("search-cast", **fields).context["search"].rows]


def keys(table, *names):
    return [npcs(table)[name].key for name in names]


def on_stage(table):
    return [name for name, npc in npcs(table).items() if npc.on_stage]


def test_search_finds_names_first_then_notes_and_scenes(table_of_either):
    table = table_of_either
    guards = ["Guard", *(f"Guard {number}" for number in range(2, 11))]
    assert listed(table, words="GUARD") == [*guards, "Élodie"]
    assert listed(table, words="elodie") == listed(table, words="ferry bribed") == ["Élodie"]
    assert listed(table, group=table.campaign.scenes.get(name="Bridge").key) == guards
    assert listed(table, group="on") == ["Toll Captain"]
    assert listed(table, group="none") == ["Old Tam", "Toll Captain"]


def test_whoever_is_ticked_stays_in_sight(table):
    bring_in(table, CAST)
    assert listed(table, words="tam", keys=keys(table, "Guard 3")) == ["Old Tam", "Guard 3"]


def test_several_come_on_stage_go_off_and_are_removed(table_of_either):
    table = table_of_either
    table.gm.do("change-npcs", change="on-stage", keys=keys(table, "Guard", "Toll Captain"))
    assert on_stage(table) == ["Toll Captain", "Guard"]
    table.gm.do("change-npcs", change="off-stage", keys=keys(table, "Toll Captain", "Old Tam"))
    assert on_stage(table) == ["Guard"]
    table.gm.do("change-npcs", change="remove", keys=keys(table, "Guard", "Élodie"))
    assert not {"Guard", "Élodie"} & npcs(table).keys()
    assert len(npcs(table)) == 11


def test_several_join_a_scene_old_or_new_and_leave_it(table_of_either):
    table, both = table_of_either, keys(table_of_either, "Guard", "Old Tam")
    for scene in ("bridge", "Cellar"):
        table.gm.do("change-npcs", change="into-scene", scene=scene, keys=both)
    assert scenes_of(table, "Guard") == scenes_of(table, "Old Tam") == ["Bridge", "Cellar"]
    table.gm.do("change-npcs", change="out-of-scene", scene="Bridge", keys=both)
    assert (scenes_of(table, "Guard"), scenes_of(table, "Guard 2")) == (["Cellar"], ["Bridge"])


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"change": "on-stage"}, "already on stage"),
        ({"change": "into-scene"}, "Type a scene’s name"),
        ({"change": "out-of-scene", "scene": "Attic"}, "There is no scene called Attic"),
        ({"change": "remove", "keys": []}, "Tick at least one NPC"),
    ],
)
def test_what_would_do_nothing_says_why(table, fields, said):
    assert said in table.gm.refused("change-npcs", **{"keys": [table.captain.key]} | fields)


def test_a_change_is_for_all_who_were_ticked_or_for_none(table):
    for other in (NO_SUCH_KEY, table.ilse.key):
        said = table.gm.refused("change-npcs", change="remove", keys=[table.captain.key, other])
        assert "no longer in the cast" in said
    assert list(npcs(table)) == ["Toll Captain"]


@pytest.mark.parametrize("change", ["off-stage", "remove"])
def test_what_waited_on_one_who_leaves_is_closed(table, change):
    roll(table, table.player, table.ilse, "Negotiation", target=table.captain)
    assert "Withdraw" in table.player.sees()
    table.gm.do("change-npcs", change=change, keys=[table.captain.key])
    assert "Withdraw" not in table.player.sees()


def test_a_full_cast_costs_the_page_no_more_than_a_screenful(table, django_assert_max_num_queries):
    bring_in(table, f"Name,Scene,Qty\nGuard,Bridge,{FIRST_ROWS}")
    small = len(table.gm.page("cast").content)
    bring_in(table, "Name,Scene,Qty\n" + "\n".join(f"{name},Pit,51" for name in "ABCDEFGHI"))
    with django_assert_max_num_queries(20):
        assert len(table.gm.page("cast").content) < 1.1 * small
    assert len(listed(table, show_all="on")) == 500


def test_every_tool_in_an_npcs_menu_opens_while_it_is_off_stage(table_of_either):
    gm = table_of_either.gm
    menu = gm.get("cast-member", npcs(table_of_either)["Élodie"]).text
    assert "Bribed a guard" in menu
    tools = re.findall(r'hx-get="([^"]+)"', menu)
    # A 3d6 call has no target.
    assert len(tools) == {"d20": 4, "roll_under": 3}[gm.campaign.system]
    for url in tools:
        assert "Élodie" in gm.client.get(url, headers={"HX-Request": "true"}).text


def test_an_npc_off_stage_can_be_rolled_for_unseen(table, dice):
    lurker = table.npc("Lurker", (12,) * 6, off_stage=True)
    assert table.gm.url("gm-roller", lurker) in table.gm.page("cast").text
    assert "Lurker" in table.gm.sees("gm-roller", lurker)
    dice.load(11)
    roll(table, table.gm, lurker, "Strength")
    assert "Lurker" in table.gm.feed()[-1]
    assert "Lurker" not in table.player.sees() + table.player.sees("cast")
