import os
import sys

import pytest

from hosting import data_folder
from hosting.options import CannotStart
from tests.hosting.folders import Folder
from tests.processes import Checkroom, run


def test_root_is_kept_out_of_another_users_folder(tmp_path, monkeypatch):
    if os.geteuid() == 0:
        os.chown(tmp_path, 54321, -1)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    with pytest.raises(CannotStart, match="sudo -u"):
        data_folder.prepare(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_each_folder_keeps_a_cookie_name_of_its_own(tmp_path):
    script = "from config import settings; print(settings.SESSION_COOKIE_NAME)"
    first, second, first_again = (
        run("-c", script, command=[sys.executable], CHECKROOM_DATA_DIR=tmp_path / name).stdout
        for name in "aba"
    )
    assert first == first_again != second


THEIRS = (
    "transfers/2025 bank/statement.pdf",
    "transfers/export-2024/campaign.json",
    "transfers/export-0123456789abcdef/notes.txt",
    "address",
    "backups/photos.sqlite3",
    "backups/photos-2025-01-01-000000.sqlite3",
)


def put(folder, *names):
    files = [folder / name for name in names]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("mine")
        os.utime(file.parent, (0, 0))
    return files


@pytest.mark.parametrize("name", THEIRS)
def test_a_folder_with_anothers_files_is_refused_and_left_as_it_was(tmp_path, name):
    put(tmp_path, name)
    tmp_path.chmod(0o755)
    before = {path: path.stat() for path in [tmp_path, *tmp_path.rglob("*")]}
    with pytest.raises(CannotStart, match=f"not Checkroom’s, such as {name.split('/')[0]}"):
        data_folder.prepare(tmp_path)
    assert {*tmp_path.rglob("*"), tmp_path} == {*before}
    assert all(path.stat().st_ctime_ns == was.st_ctime_ns for path, was in before.items())


@pytest.mark.parametrize(
    "names",
    [
        [".DS_Store", "desktop.ini", "lost+found/1"],
        ["secret-key"],
        ["checkroom.sqlite3", "notes.txt"],
        ["secret-key", "serving.lock", "notes.txt"],
        ["backups/automatic-2026-01-01-000000.sqlite3"],
    ],
)
def test_a_folder_is_used_if_it_looks_empty_or_is_known_as_ours(tmp_path, names):
    put(tmp_path, *names)
    assert data_folder.prepare(tmp_path) == (tmp_path / "secret-key").read_text()


def test_a_server_deletes_only_what_it_made_from_a_folder_that_it_shares(tmp_path):
    folder = Folder(tmp_path / "data").play_in()
    theirs = put(folder.path, *THEIRS)
    [old_job] = put(folder.path, f"transfers/import-{'a' * 32}/campaign.json")
    with Checkroom(folder.path) as checkroom:
        checkroom.process.terminate()
        assert checkroom.wait() == 0
    assert {file.read_text() for file in theirs} == {"mine"}
    assert not old_job.parent.exists()


def test_anothers_backups_do_not_pass_for_a_lost_database(tmp_path):
    put(tmp_path, "backups/photos.sqlite3")
    (tmp_path / "checkroom.sqlite3").touch()
    assert not data_folder.has_been_used(tmp_path)
