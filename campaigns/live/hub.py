"""One hub a process: it knows the open sockets, and brings a room up to date when woken."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, close_old_connections

from campaigns import limits
from campaigns.keys import new_key
from campaigns.live import frames, presence
from campaigns.live.outbox import Outbox
from campaigns.live.relay import Relay
from campaigns.signals import campaign_changed
from web.right_of_way import A_ROLLS_SECONDS
from web.threads import DatabaseThreads

T = TypeVar("T")
Advance = Callable[[int, list[frames.Place]], list[frames.Frame]]
log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 4.0
SWEEP_SECONDS = 5.0
READERS = 2  # a room uses one at a time, so a slow room leaves one for the others
DATABASE_DOWN = (OperationalError, InterfaceError)


@dataclass
class Room:
    outboxes: set[Outbox] = field(default_factory=set)
    stale: bool = False
    delivery: asyncio.Task[None] | None = None

    def open_outboxes(self) -> list[Outbox]:
        """One that is closing stays until its peer answers, which a stalled peer never does."""
        return [outbox for outbox in self.outboxes if not outbox.closing]


class Rooms:
    """Open sockets by campaign, and the threads that draw their frames."""

    def __init__(self, reader: DatabaseThreads, advance: Advance, lag: float = 0) -> None:
        self.rooms: dict[int, Room] = {}
        self._reader, self._advance, self._lag = reader, advance, lag

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(chore) for chore in (self._beat(), self._sweep())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await self._reader.close()

    async def read(self, reader: Callable[..., T], *args: Any) -> T:
        return await self._reader.run(with_database, reader, *args)

    def open_in(self, campaign_id: int) -> list[Outbox]:
        return self.rooms.get(campaign_id, Room()).open_outboxes()

    def add(self, campaign_id: int, outbox: Outbox) -> None:
        self.rooms.setdefault(campaign_id, Room()).outboxes.add(outbox)
        self.wake(campaign_id)

    def leave(self, campaign_id: int, outbox: Outbox) -> None:
        if room := self.rooms.get(campaign_id):
            room.outboxes.discard(outbox)
            if not room.outboxes:
                del self.rooms[campaign_id]

    def wake(self, campaign_id: int) -> None:
        if room := self.rooms.get(campaign_id):
            room.stale = True
            if room.delivery is None or room.delivery.done():
                room.delivery = asyncio.create_task(self._deliver(campaign_id, room))

    async def _deliver(self, campaign_id: int, room: Room) -> None:
        """One at a time a room, so frames stay in order and a burst of wake-ups is one read."""
        while room.stale:
            if self._lag:
                await asyncio.sleep(self._lag)
            room.stale = False
            outboxes = room.open_outboxes()
            try:
                drawn = await self.read(self._advance, campaign_id, [o.place for o in outboxes])
            except Exception as error:
                log_failure("Could not read a room; the next sweep tries again", error)
                return
            for outbox, frame in zip(outboxes, drawn, strict=True):
                outbox.place = frame.place
                room.stale |= frame.more
                if frame.closing:
                    outbox.close(frame.closing)
                elif frame.text:
                    outbox.put(frame.text)

    async def _beat(self) -> None:
        """An empty frame, since a page cannot see pings and must notice a silent connection."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for outbox in self._outboxes():
                outbox.put("")

    async def _sweep(self) -> None:
        """Repairs a lost wake-up. Rooms take turns, so that the sweep is never a burst."""
        while True:
            campaign_ids = list(self.rooms) or [0]
            for campaign_id in campaign_ids:
                await asyncio.sleep(SWEEP_SECONDS / len(campaign_ids))
                self.wake(campaign_id)

    def _outboxes(self) -> list[Outbox]:
        return [outbox for room in self.rooms.values() for outbox in room.open_outboxes()]


class Hub(Rooms):
    """The rooms of those with a seat. It hears of every change, and wakes `others` too."""

    def __init__(self, *others: Rooms) -> None:
        readers = DatabaseThreads(READERS, "live-reader", hurries_for=A_ROLLS_SECONDS)
        super().__init__(readers, frames.advance)
        self.name = new_key()
        self._others = others
        self._loop = asyncio.get_running_loop()
        self._relay = Relay(self.name, self._wake_all)
        self._someone_came = asyncio.Event()
        # Apart, so that a write that waits for a lock (presence) never holds up a read (delivery).
        self._writer = DatabaseThreads(1, "live-writer")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        campaign_changed.connect(self._on_commit)
        async with super().running():
            tasks = [asyncio.create_task(c) for c in (self._report_presence(), self._relay.run())]
            try:
                yield
            finally:
                campaign_changed.disconnect(self._on_commit)
                for task in tasks:
                    task.cancel()
                await self._try_reporting(Counter())
                await self._writer.close()

    def join(self, campaign_id: int, outbox: Outbox, sockets_elsewhere: int) -> None:
        held = sum(other.holder_id == outbox.holder_id for other in self.open_in(campaign_id))
        if held + sockets_elsewhere >= limits.SOCKETS_A_SEAT:
            outbox.close(frames.Closing.TOO_MANY)
            return
        self._someone_came.set()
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

    async def _report_presence(self) -> None:
        """A leaving waits for the next report, so moving between pages does not flicker."""
        reported = Counter[int]()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(SWEEP_SECONDS):
                    await self._someone_came.wait()
            self._someone_came.clear()
            here = Counter(outbox.holder_id for outbox in self._outboxes())
            if here or reported:
                await self._try_reporting(here)
            reported = here

    async def _try_reporting(self, sockets: Counter[int]) -> None:
        try:
            await self._writer.run(with_database, presence.report, self.name, sockets)
        except Exception as error:
            log_failure("Could not record who is online", error)


def with_database(work: Callable[..., T], *args: Any) -> T:
    """A kept connection is found broken only by using it, so the work gets a second try."""
    try:
        return work(*args)
    except DATABASE_DOWN:
        close_old_connections()
        return work(*args)


def log_failure(what: str, error: Exception) -> None:
    """A line for an outage, and a traceback for a bug."""
    log.error("%s (%s)", what, error, exc_info=not isinstance(error, DATABASE_DOWN))
