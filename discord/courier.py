"""Each worker's background task. A stalled webhook holds no thread, and no other campaign up."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import httpx
from django.conf import settings
from django.http import Http404

from campaigns.signals import campaign_changed
from discord import api, delivery
from web.outages import log_failure, with_database
from web.threads import DatabaseThreads

T = TypeVar("T")

GATHER_SECONDS = 1.0
"""Between rounds. What happens within it goes as one message."""
SWEEP_SECONDS = 30.0
"""Finds what a stopped worker, or a command, left unsent."""
PARTING_SECONDS = 2.0


class Courier:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._database = DatabaseThreads(1, "discord")
        self._has_news = asyncio.Event()
        self._errands: dict[int, asyncio.Task[None]] = {}
        self._client: httpx.AsyncClient | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        campaign_changed.connect(self._on_commit)
        rounds = asyncio.create_task(self._make_rounds())
        try:
            yield
        finally:
            campaign_changed.disconnect(self._on_commit)
            rounds.cancel()
            # A message that is on its way would be sent again, unless its answer is stored.
            if errands := [*self._errands.values()]:
                await asyncio.wait(errands, timeout=PARTING_SECONDS)
            for errand in errands:
                errand.cancel()
            if self._client:
                await self._client.aclose()
            await self._database.close()

    def _on_commit(self, **_: Any) -> None:
        self._loop.call_soon_threadsafe(self._has_news.set)

    async def _make_rounds(self) -> None:
        while True:
            await asyncio.sleep(GATHER_SECONDS)
            self._has_news.clear()
            pause = SWEEP_SECONDS
            try:
                pause = await self._start_errands() if settings.DISCORD_API else pause
            except Exception as error:
                log_failure("Could not see what is owed to Discord", error)
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._has_news.wait()

    async def _start_errands(self) -> float:
        """Returns the seconds until the next is due."""
        owed = await self._ask(delivery.owed)
        if owed and self._client is None:
            self._client = await asyncio.to_thread(api.new_client)  # it reads certificates
        for webhook_id, seconds in owed.items():
            if seconds <= 0 and webhook_id not in self._errands:
                self._errands[webhook_id] = asyncio.create_task(self._carry(webhook_id))
        return min([SWEEP_SECONDS, *owed.values()])

    async def _carry(self, webhook_id: int) -> None:
        assert self._client
        try:
            if claim := await self._ask(delivery.claim, webhook_id):
                answer = await api.send(self._client, claim.webhook.address, claim.message)
                with suppress(Http404):  # the campaign was deleted meanwhile
                    await self._ask(delivery.settle, claim, answer)
        except Exception as error:
            log_failure("Could not post to Discord; it will be tried again", error)
            await asyncio.sleep(SWEEP_SECONDS)
        finally:
            del self._errands[webhook_id]

    async def _ask(self, work: Callable[..., T], *args: Any) -> T:
        return await self._database.run(with_database, work, *args)
