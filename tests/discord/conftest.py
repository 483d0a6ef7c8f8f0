import pytest

from tests.discord.posting import Clock, connected


@pytest.fixture
def channel(table, stand_in, dice):
    dice.always(4)
    return connected(table, stand_in)


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)
