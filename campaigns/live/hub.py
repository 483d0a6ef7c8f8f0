"""One hub a process: the rooms of those with a seat. It hears of every change."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from campaigns import limits
from campaigns.keys import new_key
from campaigns.live import frames
from campaigns.live.attendance import Attendance
from campaigns.live.outbox import Outbox
from campaigns.live.relay import Relay
from campaigns.live.rooms import Rooms
from campaigns.signals import campaign_changed
from web.threads import DatabaseThreads

READERS = 2  # a room uses one at a time, so a slow room leaves one for the others


class Hub(Rooms):
    def __init__(self, *others: Rooms) -> None:
        """It wakes `others` too."""
        super().__init__(DatabaseThreads(READERS, "live-reader"), frames.advance)
        self.name = new_key()
        self._others = others
        self._loop = asyncio.get_running_loop()
        self._relay = Relay(self.name, self._wake_all)
        self._attendance = Attendance(self.name, self.outboxes)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with super().running(), self._attendance.running():
            campaign_changed.connect(self._on_commit)
            self._start(self._relay.run())
            try:
                yield
            finally:
                campaign_changed.disconnect(self._on_commit)

    def join(self, campaign_id: int, outbox: Outbox, sockets_elsewhere: int) -> None:
        held = sum(other.holder_id == outbox.holder_id for other in self.open_in(campaign_id))
        if held + sockets_elsewhere >= limits.SOCKETS_A_SEAT:
            outbox.close(frames.Closing.TOO_MANY)
            return
        self._attendance.someone_came.set()
        self.add(campaign_id, outbox)

    def _on_commit(self, campaign_id: int, **_: Any) -> None:
        """Runs in the thread that committed, so it hands over to the server's loop."""
        self._loop.call_soon_threadsafe(self._spread, campaign_id)

    def _spread(self, campaign_id: int) -> None:
        self._wake_all(campaign_id)
        self._relay.tell_others(campaign_id)

    def _wake_all(self, campaign_id: int) -> None:
        for rooms in (self, *self._others):
            rooms.wake(campaign_id)
