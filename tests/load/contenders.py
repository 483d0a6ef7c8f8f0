"""The three servers that are measured."""

import sys
from collections import Counter
from contextlib import asynccontextmanager

import msgspec

from tests.load import processes
from tests.load.deliveries import Tally
from tests.load.play import Table
from tests.load.processes import ROOT
from tests.load.rooms import Room
from tests.load.seating import Seating
from tests.load.wire import HOST, Http
from tests.services import free_port

PYTHON = (sys.executable, "-m")

# All that differs from the shipped settings.
RAISED_LIMITS = {"CHECKROOM_RATE_LIMIT_FACTOR": "1000"}


class Server:
    def __init__(self, name, port, process, seeder, options, room_class):
        self.name, self.port, self.process = name, port, process
        self.http, self.tally = Http(port), Tally()
        self.besides = Counter()  # the requests that were not rolls
        self._seeder, self._options, self._room_class = seeder, options, room_class

    async def make_rooms(self, count, size, **terms):
        arguments = str(count), msgspec.json.encode({"size": size, **terms}).decode()
        made = await processes.output_of(*PYTHON, self._seeder, *arguments, **self._options)
        seatings = msgspec.json.decode(made, type=list[Seating])
        return [self._room_class(self, seating, number) for number, seating in enumerate(seatings)]


def checkroom(name="checkroom", arguments=(), **variables):
    def command(port):
        return [*PYTHON, "config", "--no-browser", "--port", port, *arguments]

    variables |= RAISED_LIMITS | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    return _serving(name, command, "tests.load.product", "CHECKROOM_DATA_DIR", variables, Table)


def stock():
    def command(port):
        quiet = ("--verbosity", 0)  # Checkroom keeps no access log either
        return [*PYTHON, "daphne", "-b", HOST, "-p", port, *quiet, f"{app}.asgi:application"]

    app = "tests.load.stock"
    variables = {"DJANGO_SETTINGS_MODULE": f"{app}.settings"}
    return _serving("stock", command, app, "BENCH_DIR", variables)


def floor():
    def command(port):
        options = ("--ws=websockets-sansio", "--lifespan=off", "--log-level=warning")
        return [*PYTHON, "uvicorn", f"{app}:application", "--host", HOST, "--port", port, *options]

    app = "tests.load.floor"
    return _serving("floor", command, app, "BENCH_DIR", {})


@asynccontextmanager
async def _serving(name, command, seeder, folder_variable, variables, room_class=Room):
    port = free_port()
    with processes.scratch() as folder:
        env = processes.environment(**variables, **{folder_variable: folder})
        options = {"cwd": ROOT, "env": env}
        async with processes.serving(command(port), port, **options) as process:
            server = Server(name, port, process, seeder, options, room_class)
            try:
                yield server
            finally:
                server.http.close()
