import pytest

from tests.characters.sheets import save
from tests.checks.taps import challenge, held, latest, leave_with, lock, roll
from tests.refusals import errors, refusal
from tests.tables import sd


@pytest.fixture
def party(table):
    leave_with(table, table.ilse, 1)
    leave_with(table, table.marrow, 5)
    return [table.ilse.key, table.marrow.key]


@pytest.mark.parametrize(("amount", "ilse_gets"), [(2, 2), ("", 5)])
def test_the_gm_restores_by_an_amount_or_in_full(table, party, amount, ilse_gets):
    table.gm.do("restore-sd", characters=party, amount=amount)
    assert (sd(table.ilse), sd(table.marrow)) == (1 + ilse_gets, 6)
    assert latest(table.player) == f"The GM restored {ilse_gets} SD to Ilse, 1 SD to Marrow."


def test_the_gm_takes_only_what_there_is(table, party):
    table.gm.do("take-sd", characters=party, amount=3)
    assert latest(table.player) == "The GM took 1 SD from Ilse, 3 SD from Marrow."
    assert "any SD left" in refusal(table.gm, "take-sd", characters=table.ilse, amount=1)


def test_a_tap_that_moves_nothing_says_why(table):
    assert "below their maximum" in refusal(table.gm, "restore-sd", characters=table.ilse)
    assert list(errors(table.gm, "restore-sd", amount=1)) == ["characters"]
    assert list(errors(table.gm, "take-sd", characters=table.ilse)) == ["amount"]


def test_an_npcs_sd_move_in_secret(table):
    table.gm.do("take-sd", characters=[table.ilse.key, table.captain.key], amount=1)
    assert latest(table.player) == "The GM took 1 SD from Ilse."
    assert "1 SD from Toll Captain" in latest(table.gm)


def test_a_lower_maximum_takes_what_no_longer_fits_and_a_higher_fills_nothing(table):
    assert save(table.gm, table.ilse, sd_max=4).sd == 4
    assert save(table.gm, table.ilse, sd_max=9).sd == 4


def test_a_maximum_below_what_is_held_cancels_the_contest(table):
    lock(table, table.other, challenge(table)[0], boost=2)
    save(table.gm, table.marrow, sd_max=1)
    assert (sd(table.marrow), held(table.marrow)) == (1, 0)
    assert "is off: Marrow’s SD were lowered" in table.player.feed()[-2]


def test_the_ledger_shows_each_movement_to_those_who_know_of_it(table, dice):
    dice.load(10)
    roll(table, table.player, table.ilse, "Arcana", sd_cost=2, audience="private")
    table.gm.do("restore-sd", characters=table.ilse, amount=1)
    lines = "Restored by the GM +1 5 Spent Ilse, Arcana: 11, failure. −2 4 Starting pool +6 6"
    assert lines in table.player.sees("ledger", table.ilse)
    assert "SD Left Starting pool +6 6" in table.other.sees("ledger", table.ilse)


def test_an_older_page_of_the_ledger_keeps_the_running_balance(table, monkeypatch):
    monkeypatch.setattr("systems.d20.pools.views.LINES_A_PAGE", 1)
    for amount in (1, 2):
        table.player.do("spend", table.ilse, amount=amount)
    assert "−1 5" in table.player.sees("ledger", table.ilse, page=2)
