"""Open sockets by campaign, and bringing a room up to date when it is woken."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from campaigns.live.frames import Bookmark, Frame
from campaigns.live.outbox import Outbox
from web.outages import log_failure, with_database
from web.threads import DatabaseThreads

T = TypeVar("T")
Advance = Callable[[int, list[Bookmark]], list[Frame]]

HEARTBEAT_SECONDS = 4.0
SWEEP_SECONDS = 5.0


@dataclass
class Room:
    outboxes: tuple[Outbox, ...] = ()
    stale: bool = False
    delivery: asyncio.Task[None] | None = None

    def open_outboxes(self) -> list[Outbox]:
        """One that is closing stays until its peer answers, which a stalled peer never does."""
        return [outbox for outbox in self.outboxes if not outbox.closing]

    def hand_out(self, outboxes: list[Outbox], frames: list[Frame]) -> None:
        for outbox, frame in zip(outboxes, frames, strict=True):
            outbox.bookmark = frame.bookmark
            self.stale |= frame.more
            if frame.closing:
                outbox.close(frame.closing)
            elif frame.text:
                outbox.put(frame.text)


class Rooms:
    def __init__(self, reader: DatabaseThreads, advance: Advance, lag: float = 0) -> None:
        self.rooms: dict[int, Room] = {}
        self._reader, self._advance, self._lag = reader, advance, lag
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._start(self._beat())
        self._start(self._sweep())
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            await self._reader.close()

    async def read(self, reader: Callable[..., T], *args: Any) -> T:
        return await self._reader.run(with_database, reader, *args)

    def open_in(self, campaign_id: int) -> list[Outbox]:
        return self.rooms.get(campaign_id, Room()).open_outboxes()

    def outboxes(self) -> list[Outbox]:
        return [outbox for room in self.rooms.values() for outbox in room.open_outboxes()]

    def add(self, campaign_id: int, outbox: Outbox) -> None:
        self.rooms.setdefault(campaign_id, Room()).outboxes += (outbox,)
        self.wake(campaign_id)

    def leave(self, campaign_id: int, outbox: Outbox) -> None:
        if room := self.rooms.get(campaign_id):
            room.outboxes = tuple(each for each in room.outboxes if each is not outbox)
            if not room.outboxes:
                del self.rooms[campaign_id]

    def wake(self, campaign_id: int) -> None:
        if room := self.rooms.get(campaign_id):
            room.stale = True
            if room.delivery is None or room.delivery.done():
                room.delivery = self._start(self._deliver(campaign_id, room))

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """It ends with `running`, before the threads that it uses."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _deliver(self, campaign_id: int, room: Room) -> None:
        """One at a time a room, so frames stay in order and a burst of wake-ups is one read."""
        while room.stale:
            if self._lag:
                await asyncio.sleep(self._lag)
            room.stale = False
            outboxes = room.open_outboxes()
            try:
                frames = await self.read(self._advance, campaign_id, [o.bookmark for o in outboxes])
            except Exception as error:
                log_failure("Could not read a room; the next sweep tries again", error)
                return
            room.hand_out(outboxes, frames)

    async def _beat(self) -> None:
        """An empty frame, since a page cannot see pings and must notice a silent connection."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for outbox in self.outboxes():
                outbox.put("")

    async def _sweep(self) -> None:
        """Repairs a lost wake-up. Rooms take turns, so that the sweep is never a burst."""
        while True:
            campaign_ids = list(self.rooms) or [0]
            for campaign_id in campaign_ids:
                await asyncio.sleep(SWEEP_SECONDS / len(campaign_ids))
                self.wake(campaign_id)
