import shutil

import pytest

from tests.browser.conftest import chromium  # noqa: F401 (a fixture)
from tests.processes import Checkroom
from tests.services import Postgres, Redis

pytest.register_assert_rewrite("tests.faults.game")
from tests.faults.game import on_one_process, on_two_processes  # noqa: E402


def add_the_demo(data_dir, **variables):
    """Each game starts from a copy, since migrating and the demo are most of a first start."""
    with Checkroom(data_dir, "--demo", **variables) as checkroom:
        checkroom.process.terminate()
        assert checkroom.wait() == 0
    return data_dir


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    return add_the_demo(tmp_path_factory.mktemp("demo"))


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    with Postgres() as running:
        add_the_demo(tmp_path_factory.mktemp("demo"), DATABASE_URL=running.url)
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture
def services(redis, postgres):
    return {"DATABASE_URL": postgres.copy(), "REDIS_URL": redis.url}


@pytest.fixture
def laptop(tmp_path, demo_folder):
    with on_one_process(shutil.copytree(demo_folder, tmp_path / "data")) as game:
        yield game


@pytest.fixture
def pair(tmp_path, services):
    with on_two_processes(tmp_path, **services) as game:
        yield game


@pytest.fixture(params=["laptop", "pair"])
def game(request):
    return request.getfixturevalue(request.param)
