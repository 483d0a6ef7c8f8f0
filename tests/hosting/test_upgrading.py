import sqlite3
from contextlib import closing

from tests.hosting.folders import Folder, sql


def test_no_command_migrates_under_an_older_server_that_is_still_running(tmp_path):
    folder = Folder(tmp_path / "data").play_in()
    applied = sql(folder.database, "SELECT count(*) FROM django_migrations")
    with closing(sqlite3.connect(folder.path / "serving.lock")) as lock:
        lock.execute("BEGIN")
        lock.execute("SELECT * FROM sqlite_master")
        assert "An older Checkroom is running" in folder.refused("host-link")
    assert sql(folder.database, "SELECT count(*) FROM django_migrations") == applied
