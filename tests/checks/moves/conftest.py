import pytest

from tests import tables
from tests.checks.moves.fights import ambush


@pytest.fixture(scope="session")
def ambushed(snapshot_of):
    return snapshot_of(lambda _: ambush(tables.d20_table()))


@pytest.fixture
def fight(db, dice, ambushed):
    return ambushed.restore()
