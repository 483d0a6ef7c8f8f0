"""NPCs who are off stage, and scenes that are not running, cost the table nothing."""

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from characters.models import Character
from scenes.models import Scene, ScenePart
from tests.scenes.stage import prepare
from tests.secrets.tabs import Tab, push_to

D20_TOOLS = ("passive-check", "name-contest", "restore-sd", "raise-level")


def cost(visit):
    """In bytes, queries, and characters read."""
    read = []

    def note(instance, **_):
        read.append(instance)

    post_init.connect(note, Character)
    with CaptureQueriesContext(connection) as queries:
        text = visit()
    post_init.disconnect(note, Character)
    return len(text), len(queries), len(read)


def costs(table):
    gm, player, tabs = table.gm, table.player, [Tab(table.gm), Tab(table.player)]

    def frames():
        return "".join(frame for sent in push_to(tabs) for frame in sent)

    tools = ["call-roll", *(D20_TOOLS if table.campaign.system == "d20" else ())]
    found = {
        "dashboard": cost(lambda: gm.page().text),
        "room": cost(lambda: player.page().text),
        "controls": cost(lambda: player.get("controls").text),
        "roller": cost(lambda: gm.get("gm-roller", table.captain).text),
        **{name: cost(lambda name=name: gm.get(name).text) for name in tools},
        "first frames": cost(frames),
    }
    for tap in ("open-sheet", "close-sheet"):
        gm.do(tap, table.captain)
        found[tap] = cost(frames)
    return found


def test_480_npcs_off_stage_in_199_other_scenes(either):
    campaign = either.campaign
    either.gm.do("start-scene", prepare(either, "Now", ["Toll Captain"], wings=["Scout"]))
    costs(either)  # so that both measurings find the same caches
    before = costs(either)
    npcs = Character.objects.bulk_create(
        Character(campaign=campaign, name=f"Extra {n}", is_npc=True, on_stage=False, gm_note="Hm")
        for n in range(480)
    )
    scenes = Scene.objects.bulk_create(
        Scene(campaign=campaign, name=f"Later {n}", place=n + 2) for n in range(199)
    )
    ScenePart.objects.bulk_create(
        ScenePart(scene=scenes[n % 199], npc=npc) for n, npc in enumerate(npcs)
    )
    assert costs(either) == before


@pytest.mark.parametrize("page", ["scenes", "choose-scene"])
def test_a_list_of_scenes_takes_a_fixed_number_of_queries(table, page):
    def queries():
        return cost(lambda: table.gm.page(page).text)[1]

    prepare(table, "One", ["Guard"])
    before = queries()
    for name in "ABC":
        prepare(table, name, ["Guard", name])
    assert queries() == before


def test_an_open_list_of_scenes_is_not_drawn_for_a_change_elsewhere(table, monkeypatch):
    prepare(table, "One", ["Guard"])
    tab = Tab(table.gm, "scenes")
    push_to([tab])
    table.player.do("add-counter", table.ilse, name="HP", maximum=9)
    for module in ("web.drawing", "campaigns.panels"):
        monkeypatch.delattr(f"{module}.draw")
    assert push_to([tab]) == [[]]


def test_the_gm_still_rolls_for_and_against_one_who_is_off_stage(table, dice):
    dice.always(10)
    lurker = table.npc("Lurker", (12,) * 6, off_stage=True)
    assert "Roll for Lurker" in table.gm.sees("gm-roller", lurker)
    table.gm.do("roll", lurker, pick="ability:Wisdom")
    for tool in ("call-roll", "passive-check"):
        assert "Lurker" not in table.gm.sees(tool)
        assert f'value="{lurker.key}" selected' in table.gm.get(tool, target=lurker.key).text
    table.gm.do("call-roll", pick="ability:Wisdom", target=lurker, characters=[table.ilse.key])
    assert "Wisdom against Lurker" in table.gm.sees()
    assert "Lurker" not in table.player.sees()
