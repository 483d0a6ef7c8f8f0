import pytest
from django.db import IntegrityError, transaction

from characters import ledger
from systems.d20.models import Contest
from tests.checks.taps import call, challenge, house_rules, latest, leave_with, lock, roll
from tests.refusals import refusal
from tests.tables import sd
from tests.transfer import moving


@pytest.fixture
def voided(table, dice):
    """Ilse paid 2 of her 6 SD, and has them back."""
    dice.always(15)
    roll(table, table.player, table.ilse, "Agility", sd_cost=2)
    entry = table.last_roll()
    table.gm.do("void", entry)
    return entry


def test_the_roll_stands_again_in_plain_view_and_is_paid_again(table, voided):
    assert "Undo the void" in table.gm.sees()
    table.gm.do("undo-void", voided)
    card, _, notice = table.other.feed()[-3:]
    assert "Voided" not in card
    assert notice == "The GM undid the void of Ilse’s Agility. Ilse paid 2 SD again."
    assert refusal(table.gm, "undo-void", voided) == "That roll is not voided."
    assert sd(table.ilse) == 4


def test_it_can_go_back_and_forth(table, voided):
    pools = []
    for tap in ("undo-void", "void") * 3:
        table.gm.do(tap, voided)
        pools.append(sd(table.ilse))
    assert pools == [4, 6] * 3


def test_the_database_allows_one_charge_for_each_refund(table, voided):
    ledger.undo_refund(voided)
    with pytest.raises(IntegrityError), transaction.atomic():
        ledger.undo_refund(voided)


@pytest.mark.parametrize(
    ("left", "said"),
    [(0, "has no SD left to pay again."), (1, "paid 1 of 2 SD again, and has none left.")],
)
def test_only_what_is_there_is_charged_and_only_that_comes_back(table, voided, left, said):
    leave_with(table, table.ilse, left)
    table.gm.do("undo-void", voided)
    assert latest(table.other).endswith(f"Ilse {said}")
    assert sd(table.ilse) == 0
    table.gm.do("void", voided)
    assert sd(table.ilse) == left


def test_a_refund_that_stopped_at_the_maximum_is_all_that_is_charged(table, voided):
    table.gm.do("undo-void", voided)
    table.gm.do("restore-sd", characters=table.ilse, amount=1)
    table.gm.do("void", voided)
    table.gm.do("undo-void", voided)
    assert sd(table.ilse) == 5


def test_a_contest_whose_held_sd_no_longer_fit_is_cancelled(table, voided):
    leave_with(table, table.ilse, 3)
    lock(table, table.player, challenge(table)[1], boost=2)
    table.gm.do("undo-void", voided)
    assert (sd(table.ilse), Contest.objects.get().is_open) == (1, False)


def test_a_voided_roll_is_revealed_only_once_it_stands_again(table, dice):
    dice.load(9)
    roll(table, table.player, table.ilse, "Agility", audience="private")
    entry = table.last_roll()
    table.gm.do("void", entry)
    assert "Reveal" not in table.gm.sees()
    assert "Undo the void first" in refusal(table.gm, "reveal", entry)
    table.gm.do("undo-void", entry)
    table.gm.do("reveal", entry)
    assert latest(table.other) == "The GM revealed Ilse’s Agility: 10, failure."


@pytest.mark.parametrize("left", [0, 5])
def test_it_survives_export_and_import(table, voided, left):
    leave_with(table, table.ilse, left)
    for tap in ("undo-void", "void", "undo-void"):
        table.gm.do(tap, voided)
    file = moving.export(table.campaign)
    copy = moving.imported(file)
    assert moving.export(copy) == file
    moving.sit(copy, "GM").do("void", copy.entries.get(kind="check"))
    assert sd(copy.characters.get(name="Ilse")) == left


def test_a_roll_that_was_called_for_again_cannot_stand_as_well(table, dice):
    house_rules(table, "boost_any_check")
    [called] = call(table, "Agility", table.ilse)
    dice.load(9, 12)
    table.player.do("answer-call", called, boost=2, price=2)
    first = table.last_roll()
    table.gm.do("void", first)
    table.gm.do("call-again", called)
    table.player.do("answer-call", called, boost=2, price=2)
    assert "called for again" in refusal(table.gm, "undo-void", first)
    assert "Undo the void" not in table.gm.sees()
    assert "Voided by the GM, and called again" in table.other.sees()
    assert sd(table.ilse) == 4
