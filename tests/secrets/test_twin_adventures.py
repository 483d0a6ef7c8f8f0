"""Bringing in an adventure sends a player nothing but its new skills."""

import pytest

from tests.scenes import stage
from tests.secrets.test_twin_onlookers import difference
from tests.secrets.twins import Twins
from tests.transfer.adventures import bring, packed, prepare

pytestmark = [pytest.mark.django_db, pytest.mark.walk]


@pytest.fixture
def file(table):
    return packed(table, *prepare(table))


def without_its_skill(file):
    def script(t, happens):
        yield t.gm.do("make-npc", name="Goblin")
        yield happens and bring(t, file, skills=[])
        yield t.gm.do("duplicate-npc", stage.called(t, "Goblin"))

    return script


def test_a_player_gets_the_same_bytes(file):
    Twins(without_its_skill(file), (False, True)).assert_kept()


def test_so_do_watchers_and_discord(file, stand_in, dice):
    script = without_its_skill(file)
    assert difference(stand_in, dice, lambda t, _, secret: script(t, secret), (False, True)) == ""


def test_a_new_skill_looks_like_one_that_the_gm_typed(file):
    def script(t, is_brought):
        typed = {"name": "Rigging", "ability": "Wisdom", "aim": "U"}
        yield bring(t, file) if is_brought else t.gm.do("new-skill", **typed)

    twins = Twins(script, (False, True))
    twins.assert_kept()
    assert "Rigging" in twins.tables[1].player.feed()[-1]
