"""What waits: an offer against a stranger, and what a side of a contest has chosen."""

import pytest

from tests.secrets.moves import lock, offer, request_of, roll, side_of
from tests.secrets.twins import Twins

pytestmark = [pytest.mark.django_db, pytest.mark.walk]


def test_a_contest_offered_against_a_stranger_shows_to_nobody_else(dice):
    def script(t, name):
        yield roll(t, t.player, t.ilse, "Strength", target="someone-else", stranger=name)
        yield offer(t, t.ilse, 0, contest=1, target_score=12)
        yield t.player.do("withdraw", request_of(t.ilse))

    Twins(script, ("the ferryman", "the spy"), "other").assert_kept()


def locking(t, secret):
    what, edge, modifier = secret
    yield roll(t, t.player, t.ilse, "Strength", target=t.marrow, contest=1)
    yield lock(t, t.player, t.ilse, what, edge=edge, modifier=modifier)
    yield t.player.do("unlock", side_of(t.ilse))


BIDS = (("Strength", "", 0), ("Athletics", "advantage", 2))


@pytest.mark.parametrize("who", ["other", "gm"])
def test_what_a_player_locked_shows_to_nobody_else_even_once_unlocked(dice, who):
    twins = Twins(locking, BIDS, who)
    assert not twins.difference, twins.difference


def test_the_twins_do_differ_for_the_player_who_locked_it(dice):
    assert "Athletics" in Twins(locking, BIDS).difference


def test_what_the_gm_locked_for_an_npc_shows_to_no_player(dice):
    def script(t, what):
        yield roll(t, t.player, t.ilse, "Strength", target=t.captain, contest=1)
        yield lock(t, t.gm, t.captain, what)
        yield t.gm.do("unlock", side_of(t.captain))
        yield lock(t, t.gm, t.captain, what)

    Twins(script, ("Strength", "Athletics")).assert_kept()
