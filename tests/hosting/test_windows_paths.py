import sqlite3
import sys
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from hosting import sqlite_file
from hosting.shell import command_line
from tests.hosting.folders import sql


@pytest.mark.parametrize(
    ("word", "printed"),
    [
        (r"C:\Users\Zoë\data", r"C:\Users\Zoë\data"),
        (r"C:\My Games\Ann's", '"C:\\My Games\\Ann\'s"'),
        (r"D:\D&D", r'"D:\D&D"'),
        ("\\\\nas\\my share\\", r'"\\nas\my share\\"'),
        (".[workers]", '".[workers]"'),
    ],
)
def test_a_printed_command_has_the_quotes_that_cmd_strips(monkeypatch, word, printed):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line("checkroom", word) == f"checkroom {printed}"


def test_sqlite_opens_a_network_path(tmp_path):
    """Here `//tmp/…` is a path like any other, but Windows' rules take `tmp` for a server."""
    file = tmp_path / "a #1 100%.sqlite3"
    sql(file, "CREATE TABLE found (it)")
    on_a_share = SimpleNamespace(resolve=lambda: PureWindowsPath(f"/{file}"))
    with closing(sqlite3.connect(sqlite_file.uri(on_a_share, "ro"), uri=True)) as database:
        assert database.execute("SELECT name FROM sqlite_master").fetchall() == [("found",)]
