"""What happens around a roll at Checkroom's tables, and has no like in the references."""

import asyncio
import re
from urllib.parse import urlencode

from tests.load.rooms import PATIENCE_SECONDS, Page, Room, with_token
from tests.load.wire import BenchmarkFailed

APPLY_FORM = re.compile(rb'<form hx-post="([^"]*/apply/)">(.*?)</form>', re.DOTALL)
TARGET_MARK = re.compile(rb'name="marks" value="([^"]+)"')
TURN_MARK = re.compile(rb'name="turn" value="([^"]+)"')
# As in static/js/frames.js, a player's page asks for its roll form again when this changes.
ROLLER_STAMP = re.compile(rb'<div id="panel-roller-stamp".*?</div>', re.DOTALL)
# Terms that no pick opens with, so that their odds were not drawn ahead.
CHOSEN_TERMS = ("edge", "modifier", "sd_cost")


def has_chosen_terms(fields):
    return any(fields.get(name, "") not in ("", "0") for name in CHOSEN_TERMS)


def is_move(fields):
    return fields.get("pick", "").startswith("move:")


class TablePage(Page):
    """It puts frames by, and looks into them only once the timing is over."""

    def __init__(self, room, member):
        super().__init__(room, member)
        self.unread, self.bytes_received, self.redraws = [], 0, 0
        self._stamp = None

    async def redraw_if_due(self):
        frames, self.unread = self.unread, []
        stamps = [stamp for frame in frames for stamp in ROLLER_STAMP.findall(frame)]
        if self._stamp:
            stamps.insert(0, self._stamp)
        if not stamps:
            raise BenchmarkFailed("A page was sent no roller stamp, so it would never redraw.")
        self._stamp = stamps[-1]
        if len(set(stamps)) > 1 and self is not self.room.gm:
            self.redraws += 1
            self.room.server.besides["roll forms"] += 1
            await self.room.fetch(self.member, self.room.seating.paths["controls"])

    def _read(self, frame):
        super()._read(frame)
        if frame:
            self.unread.append(frame)
            self.bytes_received += len(frame)
            self.room.has_heard(self, frame)


class Table(Room):
    """The timing is still the roll's own. What follows from it is over before the next begins."""

    page_class = TablePage

    def __init__(self, server, seating, number):
        super().__init__(server, seating, number)
        self.gm, *self.players = self.pages
        self._turn, self._sign = "", b""
        self._unaware, self._all_know = set(), asyncio.Event()

    async def send(self, member, path, fields, without=None):
        if has_chosen_terms(fields):
            self.server.besides["odds"] += 1
            await self.fetch(member, f"{member.paths['preview']}?{urlencode(fields)}")
        seconds = await super().send(member, path, fields, without)
        shown_to_gm = b"".join(self.gm.unread)
        await self.settle()
        if is_move(fields) and seconds is not None and without is not self.gm:
            await self._apply(shown_to_gm)
            await self.pass_the_turn({*self.pages} - {without})
        return seconds

    async def change(self, path, fields, pages, sign=b""):
        """A tap of the GM's. It is over when each of `pages` has had a frame with `sign` in it."""
        self._unaware, self._sign = set(pages), sign
        self._all_know.clear()
        await self.post(self.gm.member, path, with_token(fields))
        try:
            await asyncio.wait_for(self._all_know.wait(), PATIENCE_SECONDS)
        except TimeoutError:
            raise BenchmarkFailed(f"{len(self._unaware)} pages never heard of {path}.") from None
        await self.settle()

    async def settle(self):
        """Each page asks for what the frames so far have outdated."""
        await asyncio.gather(*(page.redraw_if_due() for page in self.pages if page.unread))

    def fetch(self, member, path):
        return self.get(member, path, {"Accept-Encoding": "gzip"})

    def has_heard(self, page, frame):
        if page is self.gm and (turn := TURN_MARK.search(frame)):
            self._turn = turn[1].decode()
        if page in self._unaware and self._sign in frame:
            self._unaware.remove(page)
            if not self._unaware:
                self._all_know.set()

    async def _apply(self, card):
        """A miss has nothing to apply. Only the GM hears of an NPC's counter."""
        if form := APPLY_FORM.search(card):
            self.server.besides["Apply"] += 1
            marks = [mark.decode() for mark in TARGET_MARK.findall(form[2])]
            await self.change(form[1].decode(), {"marks": marks}, [self.gm], b"data-amended")
        elif b'class="result target success' in card:
            raise BenchmarkFailed("A move hit, and the GM's card had no Apply.")

    async def pass_the_turn(self, pages):
        if self._turn:
            self.server.besides["Next"] += 1
            path = self.seating.paths["next-turn"]
            await self.change(path, {"turn": self._turn}, pages, b'class="turn-line"')
