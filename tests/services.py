"""Real PostgreSQL and Redis for a test, each on a free loopback port and in a folder of its own."""

import atexit
import functools
import itertools
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
import redis

PATIENCE_SECONDS = 60

PORTS_A_PROCESS = 100


def wait_for(condition, seconds=PATIENCE_SECONDS, every=0.02):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"not true within {seconds} seconds"
        time.sleep(every)
    return found


@functools.cache
def _own_ports():
    """A port lies unused while its server starts or restarts, so a process reserves a block.

    The blocks are below the ports that the kernel hands out. The reservation is a UDP socket on a
    block's first number: only one process can hold it, and it ends with that process.
    """
    holder = socket.socket(type=socket.SOCK_DGRAM)
    atexit.register(holder.close)
    for first in range(20_000, 30_000, PORTS_A_PROCESS):
        with suppress(OSError):
            holder.bind(("127.0.0.1", first))
            return itertools.cycle(range(first, first + PORTS_A_PROCESS))
    raise AssertionError("no block of ports is free")


def free_port():
    for port in itertools.islice(_own_ports(), PORTS_A_PROCESS):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("no port is free")


def require_unix():
    if sys.platform == "win32":
        pytest.skip("It needs Unix's signals, scripts or file modes.")


def program(name):
    """Its path; or the test is skipped, and says why. Debian keeps some programs off PATH."""
    folders = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    path = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    if path is None:
        pytest.skip(f"No {name} is installed, so the tests that need it did not run.")
    return path


class Service:
    """Runs while its `with` block does. It can be stopped and started again on the same port."""

    stop_signal = signal.SIGTERM
    user = None

    def __init__(self):
        require_unix()
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="checkroom-service-"))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        log = self.folder / "output.log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, user=self.user
            )
        wait_for(lambda: self.process.poll() is not None or self.is_ready())
        assert self.process.poll() is None, log.read_text()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(PATIENCE_SECONDS)

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Redis(Service):
    def __init__(self):
        self.path = program("redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}"

    def command(self):
        return [self.path, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ask(self, *words):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*words)


class Postgres(Service):
    stop_signal = signal.SIGINT  # without waiting for its clients

    def __init__(self):
        initdb, self.path = program("initdb"), program("postgres")
        super().__init__()
        self.url = f"postgres://checkroom@127.0.0.1:{self.port}/postgres"
        if os.geteuid() == 0:  # which PostgreSQL refuses to run as
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        options = ["-U", "checkroom", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(
            [initdb, *options, "data"],
            cwd=self.folder,
            user=self.user,
            check=True,
            capture_output=True,
        )

    def command(self):
        return [self.path, "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def copy(self):
        """The URL of a new database that holds what the first one does."""
        name = f"copy_{uuid.uuid4().hex}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE postgres")
        return f"{self.url.rpartition('/')[0]}/{name}"

    def is_ready(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True
