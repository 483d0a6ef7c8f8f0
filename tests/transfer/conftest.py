import shutil

import pytest

from tests.transfer import played


@pytest.fixture
def d20_played(table, dice):
    return played.play_d20(table, dice)


@pytest.fixture(params=["table", "roll_under"])
def either(request, db, dice):
    """A well-played campaign of each system."""
    play = played.play_d20 if request.param == "table" else played.play_roll_under
    return play(request.getfixturevalue(request.param), dice)


@pytest.fixture(autouse=True)
def jobs_folder(settings):
    folder = settings.OPTIONS.data_dir / "transfers"
    yield folder
    shutil.rmtree(folder, ignore_errors=True)
