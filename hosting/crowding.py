"""On Windows, the loop's `select` takes 512 sockets, and one more would end the server."""

import asyncio
import logging
from functools import cache

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MOST_CONNECTIONS = 400
"""The rest are for the listeners, and for up to 100 requests to Discord."""

log = logging.getLogger(__name__)


class RefusingProtocol(HttpToolsProtocol):
    """Hangs up on one connection too many, before the loop begins to watch it.

    Uvicorn's `limit_concurrency` waits for a request first, and refuses the table's own too.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MOST_CONNECTIONS:  # WebSockets are among them
            self.connections.discard(self)
            transport.abort()
            _warn_once()


@cache
def _warn_once() -> None:
    log.warning("Past %d open connections, new ones are refused.", MOST_CONNECTIONS)
