import pytest

from tests.checks.moves.fights import ambush


@pytest.fixture
def fight(table):
    return ambush(table)
