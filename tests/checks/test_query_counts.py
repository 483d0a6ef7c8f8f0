"""A bigger table costs no more queries."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from checks.models import Call
from systems.d20.models import Approval, Contest
from tests.checks.taps import call, lock, roll, sides
from tests.tables import d20_table


def busy_table(size):
    """Each newcomer has a player, a foe, a request, a locked boost and a part in a call."""
    table, party = d20_table(), []
    for number in range(size - 2):
        person, foe = table.join(f"Player {number}"), table.npc(f"Foe {number}", (12,) * 6)
        party.append(table.character(person, f"Hero {number}", (12,) * 6, ("Coercion",)))
        roll(table, person, party[-1], "Coercion", target=foe)
        roll(table, person, party[-1], "Brute force", target=foe, contest=1)
        lock(table, person, sides()[0], "Brute force", boost=1)
    for called in call(table, "Stealth", *party, table.ilse, target=table.captain)[:-1:2]:
        table.gm.do("answer-call", called)
    return table


def count(visit):
    with CaptureQueriesContext(connection) as queries:
        visit()
    return len(queries)


def queries_at(table):
    return {
        "roll": count(lambda: roll(table, table.player, table.ilse, "Agility", sd_cost=1)),
        "dashboard": count(table.gm.sees),
        "room": count(table.player.sees),
        "passive check": count(lambda: table.gm.sees("passive-check")),
    }


@pytest.mark.django_db
def test_three_characters_and_thirty_take_the_same_queries(dice):
    dice.always(10)
    small, large = busy_table(3), busy_table(30)
    waiting = [
        kind.objects.filter(campaign=large.campaign, is_open=True).count()
        for kind in (Approval, Contest, Call)
    ]
    assert waiting == [28, 28, 1]
    assert queries_at(small) == queries_at(large)
