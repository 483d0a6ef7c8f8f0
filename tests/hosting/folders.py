"""A data folder, and the commands that a host runs on it."""

import json
import shutil
import signal
import sqlite3
import sys
from contextlib import closing

from tests.processes import run
from tests.transfer.moving import VERSION_1

MANAGE = (sys.executable, "manage.py")
PAGE = 4096
KILLED = """
import itertools, os, pkgutil, django
from hosting import cli
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
owner, _, name = "{at}".rpartition(".")
owner, calls = pkgutil.resolve_name(owner), itertools.count(1)
real = getattr(owner, name)
setattr(owner, name, lambda *a: os.kill(os.getpid(), 9) if next(calls) == {call} else real(*a))
cli.main()
"""


class Folder:
    def __init__(self, path):
        self.path, self.database = path, path / "checkroom.sqlite3"

    def play_in(self):
        """Gives it the committed database of format version 1, with a campaign of each system."""
        self.path.mkdir()
        shutil.copyfile(VERSION_1 / "checkroom.db", self.database)
        return self

    def do(self, *words, **more):
        ran = run(*words, CHECKROOM_DATA_DIR=self.path, **more)
        assert ran.returncode == 0, ran.stderr
        return ran

    def refused(self, *words, **more):
        ran = run(*words, CHECKROOM_DATA_DIR=self.path, **more)
        assert ran.returncode == 1
        assert "Traceback" not in ran.stderr
        return ran.stderr

    def killed(self, *words, at, call=1):
        """Runs a command that dies by `kill -9` on that call of a function, named in full."""
        script = KILLED.format(at=at, call=call)
        ran = run(*words, command=(sys.executable, "-c", script), CHECKROOM_DATA_DIR=self.path)
        assert ran.returncode == -signal.SIGKILL, ran.stderr

    def exported(self, name):
        return json.loads(self.do("export", name, "-").stdout)

    def backups(self):
        return sorted(self.path.glob("backups/*"))


def sql(path, *statements):
    with closing(sqlite3.connect(path)) as database, database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


def zero_a_page(database, table="campaigns_seat"):
    [[page]] = sql(database, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with database.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))
