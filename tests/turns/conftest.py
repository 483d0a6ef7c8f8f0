import pytest

from tests import cast
from tests.turns.fights import start


@pytest.fixture(params=[cast.d20_table, cast.roll_under_table], ids=["d20", "3d6"])
def either(request, db, dice):
    return request.param()


@pytest.fixture
def fighting(table):
    """Ilse has the turn, and then come Marrow and the captain."""
    start(table, table.ilse, table.marrow, table.captain)
    return table
