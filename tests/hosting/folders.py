"""A data folder, and the commands that a host runs on it."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing

from tests.processes import run
from tests.transfer.moving import VERSION_1

MANAGE = (sys.executable, "manage.py")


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

    def exported(self, name):
        return json.loads(self.do("export", name, "-").stdout)

    def backups(self):
        return sorted(self.path.glob("backups/*"))


def sql(path, *statements):
    with closing(sqlite3.connect(path)) as database, database:
        return [database.execute(statement).fetchall() for statement in statements][-1]
