import pytest

from tests.checks.taps import latest
from tests.refusals import errors, status
from tests.tables import sd


def test_a_player_spends_without_a_check_and_the_gm_can_void_it(table):
    table.player.do("spend", table.ilse, amount=2, note="Light")
    assert latest(table.other).startswith("Ilse spends 2 SD")
    assert sd(table.ilse) == 4
    table.gm.do("void", table.last_roll())
    assert sd(table.ilse) == 6


def test_a_double_tap_spends_once(table):
    for _ in range(2):
        table.player.do("spend", table.ilse, amount=2, token="once")
    assert sd(table.ilse) == 4


@pytest.mark.parametrize("amount", ["", "0", "7", "two"])
def test_a_bad_amount_is_refused(table, amount):
    assert list(errors(table.player, "spend", table.ilse, amount=amount)) == ["amount"]


def test_a_player_pays_only_by_their_own_tap(table):
    assert status(table.other, "spend", table.ilse, amount=1) == 403
    assert status(table.gm, "spend", table.ilse, amount=1) == 403


def test_what_an_npc_spends_is_the_gms_secret(table):
    before = table.player.feed()
    table.gm.do("spend", table.captain, amount=1)
    assert (sd(table.captain), table.player.feed()) == (5, before)
