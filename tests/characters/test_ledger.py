"""The ledger on its own: what it moves, what it records, and what the database forbids."""

import pytest
from django.db import IntegrityError, transaction

from characters import ledger
from characters.models import Character
from tests.characters.sheets import D20, make
from tests.checks.taps import challenge, fresh, lock, rewrite
from web.refusals import Refused


@pytest.fixture
def ilse(table):
    return fresh(table.ilse)


def lines(character):
    return list(character.movements.order_by("pk").values_list("kind", "amount"))


def test_it_records_what_really_moved(table, ilse):
    entry = table.last_entry()
    ledger.pay(ilse, 3, entry)
    assert ledger.take(ilse, 9).real == (9, 3)
    assert ledger.restore(ilse, 5).real == (5, 5)
    assert [each.real for each in ledger.refund(entry)] == [(3, 1)]
    assert lines(ilse) == [
        ("start", 6),
        ("payment", -3),
        ("taken", -3),
        ("restored", 5),
        ("refund", 1),
    ]
    assert entry.movement_set.count() == 2


def test_asking_for_nothing_writes_no_line(table, ilse):
    ledger.pay(ilse, 0, table.last_entry())
    ledger.set_maximum(ilse, 6)
    assert ledger.refund(table.last_entry()) == []
    assert lines(ilse) == [("start", 6)]


def test_a_character_may_start_with_no_pool(table):
    made = make(table.gm, name="Wren", sd_max=0, **D20)
    assert (made.sd, made.sd_max, lines(made)) == (0, 0, [])


def test_what_is_held_cannot_be_paid_or_held_again(table, ilse):
    ledger.hold(ilse, 2)
    ledger.hold(ilse, 3)
    assert (fresh(ilse).sd, fresh(ilse).sd_held) == (6, 5)
    with pytest.raises(Refused, match="takes 2 SD, and Ilse has 1 that are not held"):
        ledger.pay(ilse, 2, table.last_entry())
    with pytest.raises(Refused):
        ledger.hold(ilse, 2)
    ledger.release(ilse, 3)
    assert fresh(ilse).sd_held == 2


def test_the_last_die_can_be_held_and_one_more_names_its_field(ilse):
    with pytest.raises(Refused) as refused:
        ledger.hold(ilse, 7, "boost")
    assert refused.value.messages == {"boost": "That takes 7 SD, and Ilse has 6."}
    ledger.hold(ilse, 6)
    assert ilse.sd_free == 0


def test_held_sd_still_count_toward_the_maximum(table, ilse):
    ledger.hold(ilse, 2)
    assert ledger.restore(ilse).real.moved == 0
    ledger.pay(ilse, 1, table.last_entry())
    assert ledger.restore(ilse).real.moved == 1


def test_taking_cancels_a_contest_only_when_it_reaches_what_is_held(table):
    lock(table, table.other, challenge(table)[0], boost=2)
    marrow = fresh(table.marrow)
    ledger.take(marrow, 4)
    assert fresh(marrow).sd_held == 2
    ledger.take(marrow, 1)
    assert (marrow.sd_free, fresh(marrow).sd_held) == (1, 0)


def test_a_refund_returns_that_entrys_payments_in_order(table, ilse):
    earlier, entry = table.campaign.entries.all()[:2]
    ledger.pay(ilse, 3, earlier)
    ledger.pay(ilse, 1, entry)
    ledger.pay(fresh(table.marrow), 2, entry)
    returned = [(each.character, each.real.moved) for each in ledger.refund(entry)]
    assert returned == [(ilse, 1), (table.marrow, 2)]


def test_it_writes_nothing_else_of_a_character(ilse):
    rewrite(ilse, name="Ilsa")
    ledger.hold(ilse, 1)
    ledger.release(ilse, 1)
    ledger.set_maximum(ilse, 3)
    assert fresh(ilse).name == "Ilsa"


def test_a_movement_redraws_the_panels(table, ilse):
    before = fresh(table.campaign).revision
    ledger.pay(ilse, 1, table.last_entry())
    assert fresh(table.campaign).revision > before


def test_the_database_allows_one_payment_and_one_refund_a_roll(table, ilse):
    entry = table.last_entry()
    ledger.pay(ilse, 1, entry)
    ledger.refund(entry)
    with pytest.raises(IntegrityError), transaction.atomic():
        ledger.refund(entry)
    with pytest.raises(IntegrityError), transaction.atomic():
        ledger.pay(fresh(ilse), 1, entry)


@pytest.mark.parametrize("broken", [{"sd": -1}, {"sd": 7}, {"sd_held": 7}, {"sd_held": -1}])
def test_the_database_keeps_sd_between_held_and_the_maximum(ilse, broken):
    with pytest.raises(IntegrityError), transaction.atomic():
        Character.objects.filter(pk=ilse.pk).update(**broken)
