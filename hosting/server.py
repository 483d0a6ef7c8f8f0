"""Running the server."""

import errno
import signal
import socket
import sys
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from hosting.options import CannotStart, Options

APPLICATION = "config.asgi:application"

STALLED_PEER_MS = 60_000

# Windows' own loop closes the listening socket when one peer aborts while being accepted.
LOOP = "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto"

UVICORN: dict[str, Any] = {
    "loop": LOOP,
    "lifespan": "on",
    "ws": "websockets-sansio",
    "ws_per_message_deflate": False,  # it doubles the memory of a socket
    "ws_max_size": 1024,  # sockets only push
    "ws_ping_interval": 10,
    "ws_ping_timeout": 10,
    "timeout_keep_alive": 75,  # so that the next roll need not connect again
    "timeout_worker_healthcheck": 30,
    "log_config": None,  # through Django's handler, which hides tokens
    "access_log": False,  # a link's token is in its path
    "log_level": "warning",
    "server_header": False,
    "timeout_graceful_shutdown": 3,
}


def listen(options: Options) -> socket.socket:
    """Takes the port before anything else is done, so that a busy one is the first thing said."""
    try:
        listener = socket.create_server(
            ("0.0.0.0" if options.lan else "127.0.0.1", options.port), backlog=2048
        )
    except OSError as error:
        is_busy = error.errno == errno.EADDRINUSE
        cause = "is already in use" if is_busy else f"cannot be opened ({error.strerror})"
        raise CannotStart(f"Port {options.port} {cause}. Choose another with --port.") from None
    # Connections inherit these. Without the second, one that has stopped reading is never let go.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_PEER_MS)
    return listener


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(APPLICATION, workers=workers, **UVICORN)
    if workers == 1:
        _stop_in_order()
        uvicorn.Server(config).run([listener])
    else:
        Multiprocess(config, [listener]).run()


def _stop_in_order() -> None:
    """`kill` and a closed terminal do what Ctrl+C does, so that the last backup is made."""
    # Uvicorn shuts down on SIGTERM, and then hands the signal to the handler that it found.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # by nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
