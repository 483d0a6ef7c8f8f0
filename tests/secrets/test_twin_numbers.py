"""No NPC's number tells of one who is unseen, however they were made."""

import pytest

from tests.cast.bringing import bring_in
from tests.scenes.stage import called
from tests.secrets.twins import Twins

pytestmark = [pytest.mark.django_db, pytest.mark.walk]


def from_a_file(t, count):
    bring_in(t, "Name,Scene\n" + "Goblin,Road (wings)\n" * (count - 1) + "Goblin,Road")
    t.gm.do("start-scene", t.campaign.scenes.get())


def typed_one_by_one(t, count):
    for number in range(1, count + 1):
        t.gm.do("make-npc", name=f"Goblin {number}".removesuffix(" 1"), off_stage=1)
    t.gm.do("on-stage", t.campaign.characters.latest("pk"))


def added_together(t, count):
    t.gm.do("make-npc", name=f"Goblin x{count}", for_later=1)
    t.gm.do("change-npcs", change="on-stage", keys=[t.campaign.characters.latest("pk").key])


def duplicated_and_removed(t, count):
    npc = t.npc("Goblin", off_stage=True)
    for _ in range(count - 1):
        t.gm.do("duplicate-npc", npc)
        t.gm.do("remove-character", npc)
        npc = t.campaign.characters.latest("pk")
    t.gm.do("on-stage", npc)


@pytest.mark.parametrize(
    "make", [from_a_file, typed_one_by_one, added_together, duplicated_and_removed]
)
def test_one_goblin_on_stage_looks_the_same_however_many_are_unseen(dice, make):
    def script(t, count):
        yield make(t, count)
        yield t.gm.do("duplicate-npc", t.campaign.characters.get(name="Goblin", on_stage=True))
        yield t.gm.do("make-npc", name="Goblin x2")
        assert called(t, "Goblin 4").on_stage

    twins = Twins(script, (1, 3))
    assert not twins.difference, twins.difference
    first, second = (t.campaign.characters.count() for t in twins.tables)
    assert second == first + 2
