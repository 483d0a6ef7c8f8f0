import pytest

from tests import cast


@pytest.fixture(params=[cast.d20_table, cast.roll_under_table], ids=["d20", "3d6"])
def either(request, db, dice):
    return request.param()
