import gc
import multiprocessing
import os
import shutil
import sys
from collections import deque

import pytest
from django.db import connection
from whitenoise.middleware import WhiteNoiseMiddleware

from tests import tables
from tests.discord.stand_in import StandIn
from tests.hosting.folders import MANAGE, Folder
from tests.secrets.scene import Scene
from tests.services import PATIENCE_SECONDS
from tests.snapshots import Snapshot, every_row

pytest.register_assert_rewrite("tests.browser.people")

# They send Unix's signals and read its file modes. tests/windows/ covers hosting on Windows.
collect_ignore = ["faults", "hosting"] if sys.platform == "win32" else []


class LoadedDice:
    """Gives the faces that a test loads, in order, and fails on any die that it did not expect."""

    def __init__(self):
        self.faces = deque()
        self.otherwise = None

    def load(self, *faces):
        self.faces.extend(faces)

    def always(self, face):
        self.otherwise = face

    def __call__(self, sides):
        if not self.faces and self.otherwise:
            return min(self.otherwise, sides)
        assert self.faces, f"a d{sides} was rolled that the test did not load"
        assert self.faces[0] <= sides
        return self.faces.popleft()


@pytest.fixture(autouse=True, scope="session")
def static_files_listed_once():
    """Each test client builds the middleware anew, and would list the files each time."""
    list_files, files = WhiteNoiseMiddleware.add_files_from_finders, {}

    def list_once(middleware):
        middleware.files = files
        if not files:
            list_files(middleware)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(WhiteNoiseMiddleware, "add_files_from_finders", list_once)
        yield


@pytest.fixture
def dice(monkeypatch):
    loaded = LoadedDice()
    monkeypatch.setattr("checks.dice.die", loaded)
    return loaded


@pytest.fixture(scope="session")
def snapshot_of(django_db_setup, django_db_blocker):
    """Only for fixtures that outlive a test: they find the database empty and nothing patched."""

    def snapshot_of(play):
        with django_db_blocker.unblock(), pytest.MonkeyPatch.context() as patch:
            assert not connection.in_atomic_block, "name the fixture as an argument of the test"
            assert not every_row()
            patch.setattr("checks.dice.die", dice := LoadedDice())
            return Snapshot(play(dice))

    return snapshot_of


@pytest.fixture(scope="session")
def ready_tables(snapshot_of):
    return {
        "d20": snapshot_of(lambda _: tables.d20_table()),
        "roll_under": snapshot_of(lambda _: tables.roll_under_table()),
    }


@pytest.fixture(scope="module")  # its links expire
def mid_play(snapshot_of):
    def play(dice):
        dice.always(4)
        return Scene(tables.d20_table())

    return snapshot_of(play)


@pytest.fixture
def table(db, dice, ready_tables):
    return ready_tables["d20"].restore()


@pytest.fixture
def roll_under(db, dice, ready_tables):
    return ready_tables["roll_under"].restore()


@pytest.fixture(params=["d20", "roll_under"])
def either(request, db, dice, ready_tables):
    return ready_tables[request.param].restore()


@pytest.fixture
def server(transactional_db):
    """The real ASGI application on a loopback port, in a thread, so that dice can be injected."""
    from tests.serving import serving

    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("migrated"))
    folder.do("migrate", command=MANAGE)
    return folder.path


@pytest.fixture
def data_dir(migrated_folder, tmp_path):
    """For a real process. It holds an empty database, since migrating is half of a first start."""
    return shutil.copytree(migrated_folder, tmp_path / "data")


@pytest.fixture
def stand_in(settings):
    """For Discord, on loopback. A request that breaks one of Discord's rules fails the test."""
    discord = StandIn()
    discord.start()
    settings.DISCORD_API = discord.api
    yield discord
    discord.die()
    assert discord.breaches == []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """CI runs `-m database` a second time, on PostgreSQL."""
    for item in items:
        if {"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker(
            "django_db"
        ):
            item.add_marker("database")
        if item.get_closest_marker("sqlite_only") and connection.vendor != "sqlite":
            item.add_marker(pytest.mark.skip("It reads SQLite's files."))


def pytest_configure():
    gc.set_threshold(20_000)  # as config/asgi.py does


def pytest_collection_finish():
    gc.freeze()  # what is loaded by now lives to the end, so no collection need walk it


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown():
    """Work that a test set going in another process ends before the database is emptied."""
    for child in multiprocessing.active_children():
        child.join(PATIENCE_SECONDS)
        child.kill()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI nothing may be missing, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr[2]}"
    return report
