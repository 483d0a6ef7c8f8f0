"""Two taps at once, on real threads: the first wins, and the second is told what happened."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tests.checks.moves.fights import ambush, cast_fire_fan, hp, marks
from tests.checks.taps import ask, challenge, held, offer
from tests.tables import Person, sd

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*taps):
    """Each tap is a person, a URL's name, a thing and a form. Returns the statuses, sorted."""
    start = Barrier(len(taps))

    def send(tap):
        person, name, thing, form = tap
        start.wait(timeout=30)
        try:
            return person.post(name, thing, **form).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(taps)) as pool:
        return sorted(pool.map(send, taps))


def in_two_tabs(person, *tap):
    return at_once((person, *tap), (Person(person.campaign, person.seat), *tap))


def test_one_offer_one_payment_and_one_refund(table, dice):
    request = ask(table)
    assert in_two_tabs(table.gm, "offer", request, {"revision": 0, "fee": 2}) == [204, 422]
    dice.load(10)
    assert in_two_tabs(table.player, "accept", request, {"revision": 1, "price": 2}) == [204, 422]
    assert sd(table.ilse) == 4
    assert in_two_tabs(table.gm, "void", table.last_roll(), {}) == [204, 422]
    assert sd(table.ilse) == 6


def test_accepting_against_declining(table, dice):
    request = ask(table)
    offer(table, request, 2)
    dice.load(10)
    accepting = (table.player, "accept", request, {"revision": 1, "price": 2})
    assert at_once(accepting, (table.gm, "decline", request, {})) == [204, 422]
    assert sd(table.ilse) == (6 if dice.faces else 4)


def test_both_sides_locking_roll_once(table, dice):
    first, second = challenge(table)
    dice.load(10, 10)
    bid = {"pick": "ability:Strength", "boost": 2}
    locks = (table.other, "lock", first, bid), (table.player, "lock", second, bid)
    assert at_once(*locks) == [204, 204]
    assert [(sd(each), held(each)) for each in (table.marrow, table.ilse)] == [(4, 0), (4, 0)]


def test_one_apply_and_one_undo(table, dice):
    fan = cast_fire_fan(ambush(table), dice)
    for button, left in (("apply", [3, 10, 0]), ("undo-apply", [10, 10, 5])):
        sent = {"marks": marks(table.gm, fan, button)}
        assert in_two_tabs(table.gm, button, fan, sent) == [204, 422]
        assert hp(*table.enemies) == left
