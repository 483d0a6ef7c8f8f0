"""Running the server."""

import errno
import signal
import socket
import sys
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from hosting.crowding import RefusingProtocol
from hosting.options import CannotStart, Options

APPLICATION = "config.asgi:application"

STALLED_PEER_MS = 60_000

TUNNELS_IDLE_SECONDS = 90

# Windows' own loop closes the listening socket when one peer aborts while being accepted.
ON_WINDOWS = {"loop": "asyncio:SelectorEventLoop", "http": RefusingProtocol}

UVICORN: dict[str, Any] = {
    **(ON_WINDOWS if sys.platform == "win32" else {}),
    "lifespan": "on",
    "ws": "websockets-sansio",
    "ws_per_message_deflate": False,  # it doubles the memory of a socket
    "ws_max_size": 1024,  # a page says only whether it is hidden
    "ws_ping_interval": 10,
    "ws_ping_timeout": 10,
    # If we hung up first, a roll that a tunnel sent at that moment would fail.
    "timeout_keep_alive": TUNNELS_IDLE_SECONDS + 30,
    "timeout_worker_healthcheck": 30,
    "log_config": None,  # through Django's handler, which hides tokens
    "access_log": False,  # a link's token is in its path
    "log_level": "warning",
    "server_header": False,
    "timeout_graceful_shutdown": 3,
}


def listen(options: Options) -> list[socket.socket]:
    """Takes the port before anything else is done, so that a busy one is the first thing said."""
    hosts = ["0.0.0.0" if options.lan else "127.0.0.1"]
    if options.lan and sys.platform != "linux":
        # There, another program can hold the same port on loopback, and a tunnel would publish it.
        hosts.insert(0, "127.0.0.1")
    return [_listen_on(host, options.port) for host in hosts]


def _listen_on(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=2048)
    except OSError as error:
        is_busy = error.errno == errno.EADDRINUSE
        cause = "is already in use" if is_busy else f"cannot be opened ({error.strerror})"
        raise CannotStart(f"Port {port} {cause}. Choose another with --port.") from None
    # Connections inherit these. Without the second, one that has stopped reading is never let go.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_PEER_MS)
    return listener


def run(listeners: list[socket.socket], workers: int) -> None:
    config = uvicorn.Config(APPLICATION, workers=workers, **UVICORN)
    if workers == 1:
        _stop_in_order()
        uvicorn.Server(config).run(listeners)
    else:
        Multiprocess(config, listeners).run()


def _stop_in_order() -> None:
    """`kill` and a closed terminal do what Ctrl+C does, so that the last backup is made."""
    # Uvicorn shuts down on SIGTERM, and then hands the signal to the handler that it found.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # by nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
