import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from campaigns.live.frames import Bookmark, Closing

MOST_WAITING = 2_000_000
"""Characters that may wait for one socket. Past this it is closed, and catches up later."""


class Outbox:
    """One page's queue of frames, so that a slow socket holds up nobody else."""

    def __init__(
        self,
        bookmark: Bookmark,
        send: Callable[[str], Awaitable[None]],
        close: Callable[[int], Awaitable[None]],
    ) -> None:
        self.bookmark = bookmark
        self.closing: Closing | None = None
        self.is_hidden = False
        self._send, self._close = send, close
        self._frames: deque[str] = deque()
        self._waiting = 0
        self._writer: asyncio.Task[None] | None = None

    @property
    def holder_id(self) -> int:
        """The seat of whoever has this page open."""
        return self.bookmark.viewer.viewed_by_id or self.bookmark.viewer.seat_id

    def put(self, text: str) -> None:
        if self.closing:
            return
        if self._waiting > MOST_WAITING:
            self.close(Closing.FELL_BEHIND)
            return
        self._frames.append(text)
        self._waiting += len(text)
        self._start_writing()

    def close(self, reason: Closing) -> None:
        if not self.closing:
            self.closing = reason
            self._frames.clear()
            self._start_writing()

    def _start_writing(self) -> None:
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())

    async def _write(self) -> None:
        # The server raises one of these once the peer has gone; the consumer then leaves the hub.
        with suppress(OSError, RuntimeError):
            while self._frames:
                text = self._frames.popleft()
                self._waiting -= len(text)
                await self._send(text)
            if self.closing:
                await self._close(self.closing)
