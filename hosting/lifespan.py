"""Starts and stops what an ASGI application needs around it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack

from hosting.pages import Message, Receive, Send

Application = Callable[[Message, Receive, Send], Awaitable[None]]
Services = Callable[[], AbstractAsyncContextManager[Message]]


class Lifespan:
    """What `services` yields is every connection's `scope["state"]`.

    Under a server that sends no lifespan events, such as daphne, the first connection starts the
    services, and they end with the process.
    """

    def __init__(self, application: Application, services: Services) -> None:
        self._application, self._services = application, services
        self._state: Message | None = None
        self._starting = asyncio.Lock()
        self._until_exit = AsyncExitStack()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._follow_server(receive, send)
            return
        if self._state is None:
            await self._start_unasked()
        await self._application(scope | {"state": self._state}, receive, send)

    async def _follow_server(self, receive: Receive, send: Send) -> None:
        await receive()
        async with self._services() as self._state:
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})

    async def _start_unasked(self) -> None:
        async with self._starting:
            if self._state is None:
                self._state = await self._until_exit.enter_async_context(self._services())
