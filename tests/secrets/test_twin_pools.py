"""SD spent on a private or blind roll. Marrow spends them, and Ilse's player looks on."""

import pytest

from tests.checks.taps import challenge, lock
from tests.secrets.moves import rewrite, roll
from tests.secrets.twins import Twins
from tests.turns.fights import start

pytestmark = [pytest.mark.django_db, pytest.mark.walk]


def spend(t, cost, audience="public"):
    roll(t, t.other, t.marrow, "Lore", sd_cost=cost, audience=audience)
    return t.last_roll()


def restore(t, amount=""):
    """In one twin there may be nothing to restore, which only the GM is told."""
    t.gm.post("restore-sd", characters=t.marrow, amount=amount)


@pytest.mark.parametrize("audience", ["private", "blind"])
def test_a_hidden_payment_leaves_no_trace_before_or_after_sd_are_restored(dice, audience):
    dice.always(4)

    def script(t, exists):
        yield exists and spend(t, 2, audience)
        yield restore(t, 1)
        public = spend(t, 1)
        yield
        yield restore(t)
        yield exists and t.other.do("spend", t.marrow, amount=3, audience="private")
        yield t.gm.do("void", public)
        yield t.gm.do("undo-void", public)
        yield rewrite(t.gm, t.marrow, sd_max=4)
        yield t.gm.do("take-sd", characters=t.marrow, amount=3)
        yield restore(t, 2)

    Twins(script, (False, True)).assert_kept()


def test_a_rest_tells_nothing_of_it_nor_of_the_npcs_who_rest(dice):
    dice.always(4)

    def script(t, exists):
        who = [t.marrow.key, *[t.captain.key] * exists]
        for amount in (1, ""):
            yield exists and spend(t, 2, "private")
            yield t.gm.do("rest", characters=who, restores=["sd"], amount=amount)

    Twins(script, (False, True)).assert_kept()


def test_nor_does_its_void(dice):
    dice.always(4)

    def script(t, is_voided):
        hidden = spend(t, 3, "private")
        yield spend(t, 1)
        yield is_voided and t.gm.do("void", hidden)
        yield restore(t, 2)
        yield is_voided and t.gm.do("undo-void", hidden)

    Twins(script, (False, True)).assert_kept()


def test_nor_in_the_turn_order(dice):
    dice.always(4)

    def script(t, exists):
        yield start(t, t.ilse, t.marrow)
        yield exists and spend(t, 2, "private")

    Twins(script, (False, True)).assert_kept()


def test_nor_a_secret_roll_by_an_npc_whose_sheet_is_open(dice):
    dice.always(4)

    def script(t, exists):
        yield t.gm.do("open-sheet", t.captain)
        yield exists and roll(t, t.gm, t.captain, "Lore", sd_cost=2, audience="secret")

    Twins(script, (False, True)).assert_kept()


def test_a_contest_that_it_calls_off_looks_cancelled_by_hand(dice):
    dice.always(4)

    def script(t, exists):
        yield exists and t.other.do("spend", t.marrow, amount=4, audience="private")
        side, _ = challenge(t)
        yield lock(t, t.other, side, boost=2)
        if not exists:
            t.gm.do("leave-contest", side)
        yield t.gm.do("take-sd", characters=t.marrow, amount=1)
        assert exists == any("Marrow’s SD were lowered" in line for line in t.other.feed())

    Twins(script, (False, True)).assert_kept()
