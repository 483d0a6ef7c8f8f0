"""`checkroom export`, `import`, `backup` and `restore`, as real processes on SQLite."""

import json
import shutil
import sys

import pytest

from tests.hosting.folders import MANAGE, Folder, sql
from tests.processes import Checkroom
from tests.transfer.moving import D20, ROLL_UNDER, VERSION_1, as_bytes, edited, lengthened, lost


@pytest.fixture
def empty(tmp_path):
    return Folder(tmp_path / "data")


@pytest.fixture
def old(empty):
    return empty.play_in()


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("upgraded") / "data").play_in()
    folder.do("host-link")
    return folder


@pytest.fixture
def played(empty, upgraded):
    shutil.copytree(upgraded.path, empty.path, ignore=shutil.ignore_patterns("backups"))
    return empty


def test_the_committed_database_opens_whole(old):
    assert lost(json.loads(D20), old.exported("the toll bridge")) == []
    assert lost(json.loads(ROLL_UNDER), old.exported("The Inner Gate")) == []


@pytest.mark.parametrize("start", [{}, {"command": MANAGE}], ids=["checkroom", "manage.py"])
def test_import_prints_its_link_where_the_output_cannot_spell_the_name(empty, tmp_path, start):
    sent = tmp_path / "sent.json"
    sent.write_bytes(as_bytes(edited(D20, "campaign.name", "Мост")))
    assert "/seat/" in empty.do("import", sent, PYTHONIOENCODING="ascii", **start).stdout


def test_import_shows_progress_and_a_link_and_export_gives_it_back(empty, tmp_path):
    content, sent, written = lengthened(D20, 2_500), tmp_path / "-a b.json", tmp_path / "out.json"
    sent.write_bytes(as_bytes(content))
    ran = empty.do("import", sent)
    assert "http://127.0.0.1:8000/seat/" in ran.stdout
    assert ran.stderr.splitlines() == [f"Importing: {n}%" for n in range(0, 101, 10)]
    assert "Exporting: 100%" in empty.do("export", "The Toll Bridge", written).stderr
    assert lost(content, json.loads(written.read_bytes())) == []
    assert empty.backups() == []


def test_mistakes_get_one_clear_message(played, tmp_path):
    broken = tmp_path / "broken.json"
    broken.write_bytes(as_bytes(edited(D20, "characters[0].level", 0)))
    assert "characters[0].level" in played.refused("import", broken)
    assert "No such file" in played.refused("import", tmp_path / "none.json")
    assert "The Inner Gate" in played.refused("export")
    assert "already exists" in played.refused("export", "The Inner Gate", broken)
    assert "already exists" in played.refused("backup", broken)
    assert b"characters" in broken.read_bytes()


def test_a_backup_of_a_running_server_is_restored(played, tmp_path):
    copy = tmp_path / "copy.sqlite3"
    with Checkroom(played.path):
        played.do("import", VERSION_1 / "d20.campaign.json")
        assert played.database.with_name("checkroom.sqlite3-wal").stat().st_size
        played.do("backup", copy)
        assert "Checkroom is running" in played.refused("restore", copy)
        sql(played.database, "UPDATE campaigns_campaign SET name = 'After the backup'")
    # The server was killed, so its WAL is still there to spoil a careless restore.
    assert copy.stat().st_mode & 0o077 == 0 or sys.platform == "win32"
    played.do("restore", copy)
    [[key]] = sql(played.database, "SELECT key FROM campaigns_campaign WHERE id > 2")
    assert lost(json.loads(D20), played.exported(f"http://127.0.0.1:8000/c/{key}/")) == []
    [replaced] = played.path.glob("backups/replaced-*/checkroom.sqlite3")
    assert sql(replaced, "SELECT DISTINCT name FROM campaigns_campaign") == [("After the backup",)]


def test_a_database_too_damaged_to_open_can_be_replaced(played):
    played.database.write_bytes(b"not a database" * 100)
    played.do("restore", VERSION_1 / "checkroom.db")
    assert lost(json.loads(ROLL_UNDER), played.exported("The Inner Gate")) == []


def test_what_is_no_whole_backup_is_not_restored(played, tmp_path):
    before, cut = played.database.read_bytes(), tmp_path / "cut.sqlite3"
    cut.write_bytes(before[: len(before) // 2])
    for wrong in (cut, VERSION_1 / "d20.campaign.json"):
        assert "not a whole Checkroom backup" in played.refused("restore", wrong)
    assert played.database.read_bytes() == before


@pytest.mark.parametrize("start", [{}, {"command": MANAGE}], ids=["checkroom", "manage.py"])
def test_a_backup_is_made_before_a_migration_and_only_then(old, start):
    for _ in range(2):
        old.do("migrate" if start else "host-link", **start)
    [backup] = old.backups()
    applied = "SELECT count(*) > 0 FROM django_migrations WHERE name NOT LIKE '0001%'"
    assert (sql(backup, applied), sql(old.database, applied)) == ([(0,)], [(1,)])
    assert sql(backup, "SELECT count(*) FROM campaigns_campaign") == [(2,)]


def test_with_no_room_for_the_backup_nothing_is_migrated(old):
    (old.path / "backups").touch()
    assert "must be backed up before an upgrade" in old.refused("host-link")


def test_a_database_of_a_newer_version_is_left_alone(old):
    sql(old.database, "UPDATE django_migrations SET name = '9999_later' WHERE app = 'checks'")
    assert "A newer Checkroom" in old.refused("host-link")


@pytest.mark.parametrize("command", ["host-link", "backup", "export"])
def test_a_mistyped_data_folder_is_refused_and_not_made(empty, command):
    assert f"no database in {empty.path}" in empty.refused(command)
    assert not empty.path.exists()


@pytest.mark.parametrize("words", [["backup"], ["export", "The Inner Gate"]])
def test_a_missing_folder_is_not_taken_for_a_file(played, tmp_path, words):
    folder = tmp_path / "usb"
    assert f"no folder {folder}" in played.refused(*words, f"{folder}/")
    assert not folder.exists()
    folder.mkdir()
    played.do(*words, f"{folder}/")
    assert len(list(folder.iterdir())) == 1


def test_export_helps_to_name_the_campaign(played):
    assert "checkroom export CAMPAIGN out.json" in played.refused("export", "out.json")
    played.do("import", VERSION_1 / "d20.campaign.json")
    first, copy = played.refused("export", "The Toll Bridge").splitlines()[-2:]
    assert first.endswith("UTC  here first")
    assert copy.endswith("UTC  imported copy 1")


def test_backup_leaves_postgresql_to_its_own_tools(empty):
    assert "pg_dump" in empty.refused("backup", DATABASE_URL="postgres:///checkroom")


def test_backup_says_what_it_holds_and_from_where(old, tmp_path):
    assert f"2 campaigns from {old.path} " in old.do("backup").stdout
    unused = Folder(tmp_path / "unused")
    unused.do("migrate", command=MANAGE)
    ran = unused.do("backup")
    assert "0 campaigns" in ran.stdout
    assert "DATABASE_URL" in ran.stderr


def test_restore_refuses_beside_a_server_that_has_had_no_request(played, monkeypatch):
    monkeypatch.setattr(Checkroom, "_is_healthy", lambda _: True)
    with Checkroom(played.path):
        assert "Checkroom is running" in played.refused("restore", VERSION_1 / "checkroom.db")
