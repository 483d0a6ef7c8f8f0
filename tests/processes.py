"""The `checkroom` command as a real process, with its shipped settings."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
import threading
import urllib.request
from contextlib import closing, suppress
from pathlib import Path

import psycopg

from tests.services import PATIENCE_SECONDS, free_port, require_unix, wait_for

ROOT = Path(__file__).resolve().parent.parent
COMMAND = (sys.executable, "-m", "config")
NOT_INHERITED = re.compile(r"CHECKROOM_|DJANGO_|DATABASE_URL|REDIS_URL|(WAYLAND_)?DISPLAY")


def environment(**variables):
    inherited = {name: value for name, value in os.environ.items() if not NOT_INHERITED.match(name)}
    inherited["CHECKROOM_DISCORD_API"] = ""  # so that no test can reach the real one
    return inherited | {name: str(value) for name, value in variables.items()}


def run(*arguments, command=COMMAND, cwd=ROOT, **variables):
    """A command that ends by itself."""
    return subprocess.run(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )


def _as_from_a_terminal():
    """Under nohup, or in the background, a test run would pass on that these are ignored."""
    for each in (signal.SIGHUP, signal.SIGINT):
        signal.signal(each, signal.SIG_DFL)


class Checkroom:
    """Serves while its `with` block runs. It can be killed, and started again as it was."""

    def __init__(self, data_dir, *arguments, command=COMMAND, cwd=ROOT, port=None, **variables):
        require_unix()
        self.data_dir, self.port = data_dir, port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.variables = {"CHECKROOM_DATA_DIR": data_dir, "CHECKROOM_PORT": self.port} | variables
        self._command, self._cwd = [*command, *map(str, arguments)], cwd

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        print(self.output)  # pytest shows it beside a failure

    def start(self):
        self._lines = []
        self.process = subprocess.Popen(
            self._command,
            cwd=self._cwd,
            env=environment(**self.variables),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            preexec_fn=_as_from_a_terminal,
        )
        self._reader = threading.Thread(target=self._read, args=[self.process.stdout], daemon=True)
        self._reader.start()
        wait_for(lambda: self.process.poll() is not None or self._is_healthy())
        assert self.process.poll() is None, self.output
        wait_for(lambda: "/host/" in self.output)

    def kill(self):
        """`kill -9`, for the process and any workers that it started."""
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.wait()

    def wait(self):
        self.process.wait(PATIENCE_SECONDS)
        self._reader.join(PATIENCE_SECONDS)
        return self.process.returncode

    @property
    def output(self):
        return "".join(self._lines)

    def link(self, label):
        """The path of the first link that it printed on a line that begins so."""
        return re.search(rf"^{label}.*://[^/]+(/\S+)$", self.output, re.MULTILINE)[1]

    def rows(self, sql):
        """Straight from its database, to hold against what it told its clients."""
        if url := self.variables.get("DATABASE_URL"):
            database = psycopg.connect(url)
        else:
            database = sqlite3.connect(self.data_dir / "checkroom.sqlite3", timeout=20)
        with closing(database):
            return database.execute(sql).fetchall()

    def _read(self, pipe):
        with pipe:
            for line in pipe:
                self._lines.append(line)

    def _is_healthy(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with suppress(OSError), direct.open(f"{self.url}/healthz", timeout=PATIENCE_SECONDS):
            return True
