"""Keeps the database told whose sockets this process holds."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from campaigns.live import presence
from campaigns.live.outbox import Outbox
from web.outages import log_failure, with_database
from web.threads import DatabaseThreads

REPORT_SECONDS = 5.0


class Attendance:
    def __init__(self, process: str, outboxes: Callable[[], list[Outbox]]) -> None:
        self._process, self._outboxes = process, outboxes
        self.someone_came = asyncio.Event()
        # Apart from the readers, so that a write that waits for a lock never holds up a delivery.
        self._writer = DatabaseThreads(1, "live-writer")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._keep_reporting())
        try:
            yield
        finally:
            task.cancel()
            await self._report([])
            await self._writer.close()

    async def _keep_reporting(self) -> None:
        """A leaving waits for the next report, so moving between pages does not flicker."""
        had_any = False
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(REPORT_SECONDS):
                    await self.someone_came.wait()
            self.someone_came.clear()
            here = self._outboxes()
            if here or had_any:
                await self._report(here)
            had_any = bool(here)

    async def _report(self, here: list[Outbox]) -> None:
        sockets = Counter(outbox.holder_id for outbox in here)
        hidden = sockets.keys() - {outbox.holder_id for outbox in here if not outbox.is_hidden}
        try:
            await self._writer.run(with_database, presence.report, self._process, sockets, hidden)
        except Exception as error:
            log_failure("Could not record who is online", error)
