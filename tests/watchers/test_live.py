"""Watchers on real sockets."""

import asyncio
import threading
from contextlib import ExitStack

import pytest

from campaigns.live import rooms
from campaigns.live.frames import Closing
from tests.secrets.test_real_socket import frames_until, open_socket
from tests.services import PATIENCE_SECONDS
from tests.watchers.watching import Watcher
from tests.wire import Visitor
from watchers import limits, live
from web import threads


@pytest.fixture(autouse=True)
def no_sweep(monkeypatch):
    """So whatever arrives was pushed at once."""
    monkeypatch.setattr(rooms, "SWEEP_SECONDS", 3600)


@pytest.fixture
def table(server, table):
    return table


@pytest.mark.parametrize("ending", ["replace-watch-link", "end-watch-link", "delete-campaign"])
def test_it_is_live_until_it_ends(server, table, ending):
    watcher = Watcher(table)
    with watcher.listen(server) as socket:
        socket.hears("Marrow")
        table.other.do("sign-out-devices")  # which has every seat show its cookie again
        table.player.do("send-line", text="Well met")
        socket.hears("Well met")
        table.gm.do(ending, confirmation=table.campaign.name)
        assert socket.close_code() == Closing.RELOAD
    with watcher.listen(server) as socket:
        assert (socket.close_code(), socket.heard) == (Closing.RELOAD, "")


def test_one_too_many_is_turned_away_and_a_player_is_not(server, table, monkeypatch):
    monkeypatch.setattr(limits, "WATCHERS", 2)
    watcher = Watcher(table)
    with ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(watcher.listen(server)).hears("Marrow")
        assert stack.enter_context(watcher.listen(server)).close_code() == Closing.TOO_MANY
        assert frames_until(stack.enter_context(open_socket(server, table.player)), "Toll Captain")


def test_the_table_plays_on_while_every_watcher_is_stuck(server, table, monkeypatch):
    watcher, released, find_bookmark = Watcher(table), threading.Event(), live.find_bookmark
    stuck = threading.Semaphore(0)

    def stick(*args):
        stuck.release()
        released.wait(PATIENCE_SECONDS * 2)
        return find_bookmark(*args)

    monkeypatch.setattr(live, "find_bookmark", stick)
    visitor = Visitor(server.port)
    polls = [visitor.begin("GET", watcher.url("watch-catch-up")) for _ in range(8)]
    socket = threading.Thread(target=lambda: watcher.listen(server).connection.close())
    socket.start()
    try:
        assert all(stuck.acquire(timeout=PATIENCE_SECONDS) for _ in ("a poll", "the socket"))
        with open_socket(server, table.player) as player:
            table.other.do("send-line", text="Well met")
            assert frames_until(player, "Well met")
        assert visitor.get("/").status == 200
    finally:
        released.set()
        socket.join()
    assert {visitor.finish(poll).status for poll in polls} == {200}


def test_their_thread_rests_in_step_with_its_work(monkeypatch):
    class Clock:
        now = 0.0

        def sleep(self, seconds):
            self.now += seconds

        def monotonic(self):
            return self.now

        thread_time = monotonic

    async def work_thrice():
        thread = threads.SpareThread("test", share=0.2)
        await asyncio.gather(*(thread.run(clock.sleep, 1) for _ in range(3)))
        await thread.close()

    monkeypatch.setattr(threads, "time", clock := Clock())
    asyncio.run(work_thrice())
    assert clock.now == 1 + 4 + 1 + 4 + 1
