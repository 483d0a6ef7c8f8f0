"""One hub a process: the rooms of those with a seat. It hears of every change."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from campaigns import limits
from campaigns.keys import new_key
from campaigns.live import frames
from campaigns.live.attendance import Attendance
from campaigns.live.frames import Frame, Place
from campaigns.live.outbox import Outbox
from campaigns.live.relay import Relay
from campaigns.live.rooms import Room, Rooms
from campaigns.signals import campaign_changed
from web.right_of_way import A_ROLLS_SECONDS
from web.threads import DatabaseThreads

READERS = 2  # a room uses one at a time, so a slow room leaves one for the others

Drawn = tuple[Room, dict[Outbox, Place], list[Frame]]


class Hub(Rooms):
    def __init__(self, *others: Rooms) -> None:
        """It wakes `others` too."""
        readers = DatabaseThreads(READERS, "live-reader", hurries_for=A_ROLLS_SECONDS)
        super().__init__(readers, frames.advance)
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
        # Other workers' pages are the farthest away, so their news does not wait for any drawing.
        drawn = None if self._relay.has_others else self._draw_entries(campaign_id)
        self._loop.call_soon_threadsafe(self._spread, campaign_id, drawn)

    def _draw_entries(self, campaign_id: int) -> Drawn | None:
        """At once, which spares a roll the wait for a reader. Panels can be slow, so they wait."""
        room = self.rooms.get(campaign_id)
        if room and not room.is_delivering:
            places = room.places()
            with suppress(Exception):  # the change stands; a reader tries again, and logs a failure
                if drawn := frames.advance_feed(campaign_id, [*places.values()]):
                    return room, places, drawn
        return None

    def _spread(self, campaign_id: int, drawn: Drawn | None) -> None:
        if drawn:
            room, places, entries = drawn
            room.hand_out(places, entries)
        if not drawn or room.stale:
            self.wake(campaign_id)
        self._wake_others(campaign_id)
        self._relay.tell_others(campaign_id)

    def _wake_all(self, campaign_id: int) -> None:
        self.wake(campaign_id)
        self._wake_others(campaign_id)

    def _wake_others(self, campaign_id: int) -> None:
        for rooms in self._others:
            rooms.wake(campaign_id)
