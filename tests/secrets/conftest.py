import pytest


@pytest.fixture
def scene(db, dice, mid_play):
    dice.always(4)
    return mid_play.restore()
