import pytest

from scenes import limits
from scenes.models import Scene
from tests.checks import taps
from tests.scenes.stage import called, on_stage, order, prepare, ready, write
from tests.tables import text_of


def test_a_table_with_no_scenes_has_none_of_it_on_the_dashboard(either):
    assert "running" not in either.gm.sees()
    assert either.gm.url("choose-scene") not in either.gm.page().text
    prepare(either, "One")
    assert either.gm.url("choose-scene") in either.gm.page().text


def test_the_stage_and_its_wings_are_saved_as_the_running_scene(either):
    either.gm.do("start-scene", prepare(either, "One", ["Guard"], wings=["Scout"]))
    either.npc("Cook")
    either.gm.do("save-stage", name="Two")
    saved = Scene.objects.get(is_running=True)
    assert saved.name == "Two"
    parts = [(part.npc.name, part.in_wings) for part in saved.parts.all()]
    assert parts == [("Guard", False), ("Scout", True), ("Cook", False)]


def test_an_npc_may_be_in_several_scenes_but_in_each_once(either):
    one, two = prepare(either, "One", ["Guard"]), prepare(either, "Two", [" guard "])
    assert one.parts.get().npc == two.parts.get().npc
    assert "already in this scene" in either.gm.refused("cast-by-name", one, name="Guard")
    either.gm.do("drop-from-scene", one, npc=called(either, "Guard"))
    assert (one.parts.count(), two.parts.count()) == (0, 1)


def test_only_this_campaigns_npcs_can_be_cast(table, roll_under):
    scene = prepare(table, "One")
    for wrong in (table.ilse, roll_under.captain):
        assert table.gm.post("cast-in-scene", scene, npc=wrong).status_code == 404


def test_editing_the_running_scene_changes_the_wings_but_not_the_stage(either):
    scene = prepare(either, "One", ["Guard"], wings=["Scout"])
    either.gm.do("start-scene", scene)
    either.gm.do("cast-by-name", scene, name="Archer")
    for name in ("Scout", "Guard"):
        either.gm.do("drop-from-scene", scene, npc=called(either, name))
    assert on_stage(either) == ["Guard"]
    assert "Archer in the wings" in either.gm.sees()
    assert "Scout" not in either.gm.sees()


def test_removing_a_scene_keeps_its_npcs_and_removing_an_npc_keeps_the_scene(either):
    scene = prepare(either, "One", ["Guard", "Cook"], wings=["Scout"])
    either.gm.do("remove-character", called(either, "Cook"))
    either.gm.do("start-scene", scene)
    assert "Cook" not in either.gm.sees("scene", scene)
    either.gm.do("remove-scene", scene)
    assert on_stage(either) == ["Guard"]
    assert "Scout" not in either.gm.sees()
    assert "Scout" in either.gm.sees("find-npcs", name="sco")


def test_a_copy_has_everything_and_follows_its_original(either):
    scene = prepare(either, "Ambush", ["Guard"], wings=["Scout"], title="Dusk", note="Ropes")
    ready(either, scene, "Wisdom", name="Spot", characters=[either.ilse.key])
    prepare(either, "Last")
    either.gm.do("start-scene", scene)
    either.gm.do("copy-scene", scene)
    assert order(either) == ["Ambush", "Ambush 2", "Last"]
    copy = Scene.objects.get(name="Ambush 2")
    assert (copy.title, copy.note, copy.is_running) == ("Dusk", "Ropes", False)
    assert [part.in_wings for part in copy.parts.all()] == [False, True]
    assert list(copy.ready_calls.get(name="Spot").rollers.all()) == [either.ilse]


def test_ordering(table):
    a, b, c = (prepare(table, name) for name in "ABC")
    for _ in range(2):  # as from two tabs
        table.gm.do("move-scene", c, place=2)
    assert order(table) == ["A", "C", "B"]
    write(table, a, place="99")
    assert order(table) == ["C", "B", "A"]
    table.gm.do("remove-scene", b)
    assert list(Scene.objects.values_list("place", flat=True)) == [1, 2]


def test_a_stale_form_undoes_nothing(table):
    scene = prepare(table, "One")
    shown = table.gm.page("scene", scene).context["form"].shown
    write(table, scene, note="From the other tab")
    table.gm.do("scene", scene, shown=shown, name="One", title="Dusk", note="", place="1")
    assert (taps.fresh(scene).note, taps.fresh(scene).title) == ("From the other tab", "Dusk")


def test_names_differ(table):
    prepare(table, "One")
    two = prepare(table, "Two")
    assert "already a scene called One" in table.gm.refused("make-scene", name="one")
    assert "already a scene called One" in table.gm.refused("scene", two, name="ONE", place=2)


@pytest.mark.parametrize("way", ["make-scene", "save-stage", "copy-scene"])
def test_the_limit(table, way):
    scenes = Scene.objects.bulk_create(
        Scene(campaign=table.campaign, name=str(n), place=n + 1) for n in range(limits.SCENES)
    )
    things = scenes[:1] if way == "copy-scene" else []
    assert "at most 200 scenes" in table.gm.refused(way, *things, name="One more")


def test_candidates_are_those_not_yet_in_the_scene(table):
    scene = prepare(table, "One", ["Guard"])
    table.npc("Жрец of the guard", off_stage=True)
    assert text_of(table.gm.get("scene-candidates", scene, name="GUARD")) == "+ Жрец of the guard"
    assert "Жрец" in text_of(table.gm.get("find-npcs", name="жр"))
