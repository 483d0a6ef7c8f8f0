"""Members with open pages. They roll as static/js/sending.js does, and listen as live.js does."""

import asyncio
import itertools
import random
import re
import secrets
import time
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlencode

from tests.load import deliveries
from tests.load.wire import HOST, Socket

PATIENCE_SECONDS = 30
QUIET_SECONDS = 0.5
LAST_ENTRY = re.compile(rb'id="e-(\w+)"')

_marks = itertools.count(1)


def with_token(fields):
    return urlencode(fields | {"token": secrets.token_hex(16)}, doseq=True).encode()


class Page:
    def __init__(self, room, member):
        self.room, self.member = room, member
        self.after, self.received = room.seating.last_entry, []
        self._socket = None

    async def connect(self):
        self.close()
        path, port = self.member.socket + self.after, self.room.server.port
        self._socket = await Socket.open(port, path, self.member.cookie, self._read)

    def close(self):
        if self._socket:
            self._socket.close()

    def audit(self):
        return deliveries.audit(self.room.sent, self.received)

    def _read(self, frame):
        if not frame:  # a heartbeat
            return
        self.room.heard_at = time.perf_counter()
        entries = deliveries.new_entries(frame)
        if keys := LAST_ENTRY.findall(entries):
            self.after = keys[-1].decode()
        if marks := deliveries.marks_in(entries):
            self.received += marks
            if self.room.sent and self.room.sent[-1] in marks:
                self.room.has_the_last_roll(self)


class Room:
    """One roll is under way at a time, so the order sent is the order that pages must show."""

    page_class = Page

    def __init__(self, server, seating, number):
        self.server, self.seating = server, seating
        self.sent, self.heard_at = [], 0
        self.pages = [self.page_class(self, member) for member in seating.members]
        self._rollers = [member for member in seating.members if member.rolls]
        self._chance = random.Random(number)
        self._turns = itertools.count(number)  # so that rooms are at different places in the mix
        self._waiting, self._all_have_it = set(), asyncio.Event()

    async def roll(self, without=None):
        """Seconds from the POST until the last page has the roll. None if one never got it."""
        member = self._chance.choice(self._rollers)
        return await self.send(
            member, *member.rolls[next(self._turns) % len(member.rolls)], without
        )

    async def send(self, member, path, fields, without=None):
        """One chosen roll, timed likewise."""
        mark = next(_marks)
        body = with_token(fields).replace(b"NOTE", deliveries.note(mark).encode())
        self.sent.append(mark)
        return await self._time({*self.pages} - {without}, self.post(member, path, body))

    async def catch_up(self, page):
        """Seconds from connecting until a page that is behind has the last roll."""
        return await self._time({page}, page.connect())

    def get(self, member, path, headers=()):
        return self.server.http.request("GET", path, {"Cookie": member.cookie, **dict(headers)})

    def post(self, member, path, body, content_type="application/x-www-form-urlencoded"):
        headers = {
            "Content-Type": content_type,
            "Cookie": member.cookie,
            "HX-Request": "true",
            "Origin": f"http://{HOST}:{self.server.port}",
            "X-CSRFToken": member.csrf_token,
        }
        return self.server.http.request("POST", path, headers, body)

    def has_the_last_roll(self, page):
        self._waiting.discard(page)
        if not self._waiting and not self._all_have_it.is_set():
            self._finished_at = self.heard_at
            self._all_have_it.set()

    async def _time(self, pages, request):
        self._waiting = pages
        self._all_have_it.clear()
        started = time.perf_counter()
        await request
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._all_have_it.wait()
                return self._finished_at - started
        return None


@asynccontextmanager
async def occupied(rooms):
    """Opens every page. On leaving, adds what each page got to its server's tally."""
    pages = [page for room in rooms for page in room.pages]
    try:
        for start in range(0, len(pages), 50):
            await asyncio.gather(*(page.connect() for page in pages[start : start + 50]))
        await quiet(rooms)
        yield
        await quiet(rooms)  # a doubled roll may still be on its way
        for page in pages:
            page.room.server.tally += page.audit()
    finally:
        for page in pages:
            page.close()


async def quiet(rooms):
    """Waits until no page has been sent anything for a while."""
    await asyncio.sleep(QUIET_SECONDS)
    while time.perf_counter() - max(room.heard_at for room in rooms) < QUIET_SECONDS:
        await asyncio.sleep(QUIET_SECONDS / 5)
