"""Requests wait in their campaign's line, so that one campaign holds one thread at most."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from math import inf


class LineFull(Exception):
    pass


class WaitingLines:
    """Used only on the event loop, where waiting costs no thread."""

    def __init__(self) -> None:
        self._locks = defaultdict[str, asyncio.Lock](asyncio.Lock)
        self._in_line = Counter[str]()

    @asynccontextmanager
    async def first_in(self, campaign: str, most: float = inf) -> AsyncIterator[None]:
        if self._in_line[campaign] >= most:
            raise LineFull
        self._in_line[campaign] += 1
        try:
            async with self._locks[campaign]:
                yield
        finally:
            self._in_line[campaign] -= 1
            if not self._in_line[campaign]:
                del self._in_line[campaign], self._locks[campaign]
