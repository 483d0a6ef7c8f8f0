import os
import sys

import pytest

from hosting import data_folder
from hosting.options import CannotStart
from tests.processes import run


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
