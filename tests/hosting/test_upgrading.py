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


def test_an_upgrade_that_is_killed_changes_nothing_and_leaves_one_backup(tmp_path):
    folder = Folder(tmp_path / "data").play_in()
    everything = "SELECT sql FROM sqlite_master UNION SELECT name FROM django_migrations"
    before = sql(folder.database, everything)
    recording = "django.db.migrations.recorder.MigrationRecorder.record_applied"
    for _ in range(2):
        folder.killed("host-link", at=recording, call=4)
        assert sql(folder.database, everything) == before
    said = folder.do("host-link").stderr
    [backup] = folder.backups()
    assert str(backup) in said
    assert sql(backup, everything) == before != sql(folder.database, everything)
