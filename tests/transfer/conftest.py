import shutil

import pytest

from tests import tables
from tests.transfer import played


@pytest.fixture(scope="session")
def played_tables(snapshot_of):
    return {
        "d20": snapshot_of(lambda dice: played.play_d20(tables.d20_table(), dice)),
        "roll_under": snapshot_of(
            lambda dice: played.play_roll_under(tables.roll_under_table(), dice)
        ),
    }


@pytest.fixture
def d20_played(db, dice, played_tables):
    dice.always(11)
    return played_tables["d20"].restore()


@pytest.fixture(params=["d20", "roll_under"])
def either(request, db, played_tables):
    """A well-played campaign of each system."""
    return played_tables[request.param].restore()


@pytest.fixture(autouse=True)
def jobs_folder(settings):
    folder = settings.OPTIONS.data_dir / "transfers"
    yield folder
    shutil.rmtree(folder, ignore_errors=True)
