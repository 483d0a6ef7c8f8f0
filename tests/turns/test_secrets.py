import pytest

from scenes.actions import casting
from tests import tables
from tests.secrets.moves import every_score, rewrite
from tests.secrets.twins import Twins
from tests.turns.fights import fight, guards, start, step

pytestmark = [pytest.mark.django_db, pytest.mark.walk]


@pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])
def test_an_npc_in_the_wings_leaves_no_trace_in_the_order_or_its_card(dice, make_table):
    def script(t, lurks):
        lurkers = [t.npc("Lurker", (12,) * 6, off_stage=True) for _ in range(lurks)]
        scene = casting.find_or_add_scene(t.campaign, "Ambush")
        scene.is_running = True
        scene.save()
        casting.put_in_scene(scene, [t.captain])
        casting.put_in_scene(scene, lurkers, in_wings=True)
        dice.load(6, 2, 4, *[5] * lurks)
        yield start(t, t.ilse, t.marrow, t.captain, *lurkers, by="formula", formula="1d6")
        assert len(fight(t).fighters) == 3 + lurks
        yield t.gm.do("reveal-numbers", t.last_roll())
        yield step(t, person=t.player)
        yield step(t, "previous-turn")
        for _ in range(3):
            yield step(t)
        yield t.player.refused("next-turn", turn="stale")
        yield t.gm.do("void", t.last_roll())
        for character in (t.ilse, t.marrow, t.captain):
            yield t.gm.do("remove-from-order", character)

    Twins(script, (0, 1), make_table=make_table).assert_kept()


def test_an_npcs_die_and_score_stay_off_the_card(dice):
    def script(t, secret):
        score, face = secret
        yield rewrite(t.gm, t.captain, **every_score(score))
        dice.load(5, face)
        yield start(t, t.ilse, t.captain, by="ability:Agility")

    Twins(script, ((10, 12), (14, 10))).assert_kept()


def test_in_3d6_an_npcs_margin_tells_neither_its_dice_nor_its_score(dice):
    def script(t, secret):
        score, face = secret
        yield rewrite(t.gm, t.captain, **every_score(score))
        dice.load(3, 3, 3, 4, 4, face)
        yield start(t, t.ilse, t.captain, by="ability:Dexterity")

    Twins(script, ((6, 1), (18, 5)), make_table=tables.roll_under_table).assert_kept()


@pytest.mark.parametrize(
    ("make_table", "together"), [(tables.d20_table, "likes"), (tables.roll_under_table, "sides")]
)
def test_a_shared_place_betrays_no_member_who_is_off_stage(dice, make_table, together):
    def script(t, lurks):
        def lurker(name):
            return [t.npc(name, (18,) * 6, off_stage=True) for _ in range(lurks)]

        # It is listed ahead of the scout, with whom its like will tie.
        hidden = lurker("Guard 3")
        scout = t.npc("Scout", (10,) * 6)
        seen = guards(t, 2)
        hidden += lurker("Scout 2") + lurker("Hound 2")
        scene = casting.find_or_add_scene(t.campaign, "Ambush")
        scene.is_running = True
        scene.save()
        casting.put_in_scene(scene, hidden, in_wings=True)
        dice.always(3)
        terms = {"by": "ability:Wisdom", "together": together, "each_round": "on"}
        yield start(t, t.ilse, t.marrow, scout, *seen, *hidden, **terms)
        assert len(fight(t).fighters) == 5 + 3 * lurks
        hound = t.npc("Hound", (10,) * 6)
        yield t.gm.do("add-to-order", hound, before=t.ilse)
        for name in ["next-turn"] * 7 + ["previous-turn"] * 3:
            yield step(t, name)
            yield t.player.refused("next-turn", turn="stale")
        yield t.gm.do("off-stage", seen[0])
        yield t.gm.do("remove-from-order", seen[1])
        for _ in range(4):
            yield step(t)

    Twins(script, (0, 1), make_table=make_table).assert_kept()
