"""A sealed boost, which is kept from the GM too."""

import pytest

from characters.models import Character
from tests.secrets.moves import accept, lock, offer, roll, side_of
from tests.secrets.twins import Twins

pytestmark = [pytest.mark.django_db, pytest.mark.walk]


def assert_sealed(twins, name):
    assert not twins.difference, twins.difference
    first, second = (Character.objects.get(pk=getattr(t, name).pk).sd_held for t in twins.tables)
    assert first != second, "the twins do not differ, so nothing was tested"


@pytest.mark.parametrize("who", ["other", "gm"])
def test_a_players_sealed_boost_shows_to_nobody(dice, who):
    """With 3 SD left, what is held would decide whether she can afford her other cards."""
    dice.always(10)

    def script(t, boost):
        yield t.player.do("spend", t.ilse, amount=3)
        yield roll(t, t.player, t.ilse, "Strength", target=t.marrow, contest=1)
        yield lock(t, t.player, t.ilse, "Strength", boost=2 - boost)
        yield t.player.do("unlock", side_of(t.ilse))
        yield lock(t, t.player, t.ilse, "Strength", boost=boost)
        yield t.gm.refused("unlock", side_of(t.ilse))
        yield t.other.refused("unlock", side_of(t.ilse))
        yield roll(t, t.player, t.ilse, "Agility", target=t.captain, contest=1)
        yield roll(t, t.player, t.ilse, "Negotiation", target=t.captain)
        yield offer(t, t.ilse, 2)
        yield roll(t, t.gm, t.ilse, "Wisdom", sd_cost=3)
        yield t.gm.refused("lock", side_of(t.ilse), pick=t.pick("Agility"), boost=2)
        yield t.gm.refused("spend", t.ilse, amount=2)
        yield t.gm.do("restore-sd", characters=[t.ilse.key], amount=1)

    assert_sealed(Twins(script, (0, 2), who), "ilse")


def test_a_boost_stays_sealed_when_the_contest_is_called_off(dice):
    def script(t, boost):
        yield roll(t, t.player, t.ilse, "Negotiation", target=t.captain, contest=1)
        yield offer(t, t.ilse, 1, contest=1)
        yield accept(t.player, t.ilse)
        yield lock(t, t.player, t.ilse, "Negotiation", boost=boost)
        assert side_of(t.ilse).held == 1 + boost
        yield t.gm.do("leave-contest", side_of(t.ilse))

    twins = Twins(script, (0, 1), "gm")
    assert not twins.difference, twins.difference


def test_an_npcs_sealed_boost_does_not_show_even_on_its_open_sheet(dice):
    def script(t, boost):
        yield t.gm.do("open-sheet", t.captain)
        yield roll(t, t.player, t.ilse, "Strength", target=t.captain, contest=1)
        yield lock(t, t.gm, t.captain, "Strength", boost=boost)

    assert_sealed(Twins(script, (0, 2)), "captain")


def test_the_twins_do_differ_for_the_player_who_sealed_it(dice):
    def script(t, boost):
        yield roll(t, t.player, t.ilse, "Strength", target=t.captain, contest=1)
        yield lock(t, t.player, t.ilse, "Strength", boost=boost)

    assert "Your boost of 2 SD" in Twins(script, (0, 2)).difference
