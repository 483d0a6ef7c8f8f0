import socket
import threading
from contextlib import contextmanager

import uvicorn

from hosting import server
from tests.services import free_port


class _Uvicorn(uvicorn.Server):
    def __init__(self, config):
        super().__init__(config)
        self.ready = threading.Event()

    async def startup(self, sockets=None):
        await super().startup(sockets)
        self.ready.set()


class Server:
    """Can be stopped and started again on the same port."""

    def __init__(self, application):
        self.application, self.port = application, free_port()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self._uvicorn = _Uvicorn(uvicorn.Config(self.application, **server.UVICORN))
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[listener]], daemon=True)
        self._thread.start()
        assert self._uvicorn.ready.wait(30)

    def stop(self):
        self._uvicorn.should_exit = True
        self._thread.join(30)


@contextmanager
def serving(application=server.APPLICATION):
    running = Server(application)
    running.start()
    try:
        yield running
    finally:
        running.stop()
