import pytest

from tests.browser.conftest import chromium  # noqa: F401 (a fixture)
from tests.hosting.folders import MANAGE, Folder
from tests.services import Postgres, Redis

pytest.register_assert_rewrite("tests.faults.game")
from tests.faults.game import on_one_process, on_two_processes  # noqa: E402


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """Its first database is migrated, for each game to copy."""
    with Postgres() as running:
        folder = Folder(tmp_path_factory.mktemp("data"))
        folder.do("migrate", command=MANAGE, DATABASE_URL=running.url)
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture
def services(redis, postgres):
    return {"DATABASE_URL": postgres.copy(), "REDIS_URL": redis.url}


@pytest.fixture
def laptop(data_dir):
    with on_one_process(data_dir) as game:
        yield game


@pytest.fixture
def pair(tmp_path, services):
    with on_two_processes(tmp_path, **services) as game:
        yield game


@pytest.fixture(params=["laptop", "pair"])
def game(request):
    return request.getfixturevalue(request.param)
