import threading

import pytest
from django.db import connections, transaction

from web import right_of_way
from web.right_of_way import Job, Unhurried, give_way


@pytest.fixture
def waits(monkeypatch):
    """Notes each wait, and lets it run out at once."""
    noted = []

    class Road(threading.Condition):
        def wait(self, timeout):
            noted.append(timeout)

    monkeypatch.setattr(right_of_way, "_road", Road())
    monkeypatch.setattr(right_of_way, "_hurrying", {})
    monkeypatch.setattr(right_of_way, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(right_of_way, "WAIT_SECONDS", 0)
    return noted


def a_roll():
    """One whose thread has run, and whose frames are still to be sent."""
    roll = Job(give_way, hurries_for=60)
    roll()
    return roll


def long_work(work=give_way):
    return Job(work, hurries_for=0)()


def test_long_work_waits_only_while_a_roll_is_under_way(waits):
    roll = a_roll()
    long_work()
    assert len(waits) == 1
    roll.stand_aside()
    long_work()
    assert len(waits) == 1


def test_one_roll_does_not_wait_for_another(waits):
    a_roll()
    a_roll()
    assert not waits


def test_nothing_waits_for_a_roll_that_is_queued_behind_it(waits):
    Job(give_way, hurries_for=60)
    long_work()
    assert not waits


def test_nothing_waits_for_a_roll_that_is_stuck(waits, monkeypatch):
    monkeypatch.setattr(right_of_way, "PATIENCE_SECONDS", -1)
    a_roll()
    long_work()
    assert not waits


@pytest.mark.parametrize("in_a_transaction", [False, True])
def test_work_that_turns_out_long_loses_its_right_of_way(waits, monkeypatch, in_a_transaction):
    with monkeypatch.context() as patch:
        patch.setattr(connections["default"], "in_atomic_block", in_a_transaction)
        Job(give_way, hurries_for=1e-9)()
    long_work()
    assert not waits


@pytest.mark.django_db
def test_a_transaction_never_waits(waits):
    a_roll()
    long_work(transaction.atomic(give_way))
    assert not waits


@pytest.mark.parametrize(("step", "expected"), [(0, 3), (60, 1)])
def test_long_work_gets_a_step_in_after_each_wait(waits, monkeypatch, step, expected):
    monkeypatch.setattr(right_of_way, "STEP_SECONDS", step)
    a_roll()
    assert long_work(lambda: [each * 2 for each in Unhurried("abc")]) == ["aa", "bb", "cc"]
    assert len(waits) == expected
