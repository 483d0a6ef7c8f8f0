import pytest

from tests.turns.fights import start


@pytest.fixture
def fighting(table):
    """Ilse has the turn, and then come Marrow and the captain."""
    start(table, table.ilse, table.marrow, table.captain)
    return table
