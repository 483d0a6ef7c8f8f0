import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import wraps

from campaigns.live.frames import Bookmark, Closing
from campaigns.live.outbox import MOST_WAITING, Outbox
from campaigns.models import Viewer


def on_a_loop(test):
    """In a thread of its own, as Playwright may have a loop running in this one."""

    @wraps(test)
    def run():
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, asyncio.wait_for(test(), 30)).result()

    return run


class Peer:
    def __init__(self):
        self.is_reading, self.got = asyncio.Event(), asyncio.Queue()
        self.outbox = Outbox(Bookmark(Viewer(1, is_gm=False), (), 0), self.take, self.take)

    async def take(self, frame_or_close_code):
        await self.is_reading.wait()
        self.got.put_nowait(frame_or_close_code)


@on_a_loop
async def test_a_slow_peer_gets_its_frames_in_order():
    peer = Peer()
    for frame in "abc":
        peer.outbox.put(frame)
    peer.is_reading.set()
    assert [await peer.got.get() for _ in "abc"] == ["a", "b", "c"]


@on_a_loop
async def test_a_peer_that_keeps_up_may_be_sent_any_amount():
    peer, frame = Peer(), "x" * MOST_WAITING
    peer.is_reading.set()
    for _ in range(5):
        peer.outbox.put(frame)
        assert await peer.got.get() == frame


@on_a_loop
async def test_a_peer_that_falls_too_far_behind_is_closed_and_its_frames_are_dropped():
    peer = Peer()
    for _ in range(10):
        peer.outbox.put("x" * (MOST_WAITING // 4))
    peer.is_reading.set()
    assert await peer.got.get() == Closing.FELL_BEHIND
    peer.outbox.put("too late")
    await asyncio.sleep(0)
    assert peer.got.empty()
