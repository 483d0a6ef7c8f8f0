"""The background task, in the real server."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import pytest

from discord import courier
from tests import tables
from tests.discord.posting import connected
from tests.secrets.test_real_socket import frames_until, open_socket
from tests.services import PATIENCE_SECONDS, wait_for
from tests.serving import serving


@pytest.fixture(autouse=True)
def quick_rounds(monkeypatch, dice):
    dice.always(4)
    monkeypatch.setattr(courier, "GATHER_SECONDS", 0.01)
    monkeypatch.setattr(courier, "SWEEP_SECONDS", 3600)


def test_a_stall_holds_up_neither_play_nor_another_campaign(transactional_db, stand_in):
    table, another = tables.d20_table(), tables.d20_table("The Rival Inn")
    stalled, flowing = connected(table, stand_in), connected(another, stand_in)
    stalled.mishaps.append("stall")
    with serving() as server, open_socket(server, table.other) as socket:
        table.player.do("send-line", text="1d6 # first")
        assert stand_in.stalling.wait(PATIENCE_SECONDS)
        table.player.do("send-line", text="1d6 # second")
        assert frames_until(socket, "second")
        another.player.do("send-line", text="1d6")
        wait_for(lambda: flowing.embeds)
        assert stalled.embeds == []
        stand_in.released.set()
        wait_for(lambda: len(stalled.embeds) == 2)


def test_three_workers_post_each_roll_once_and_a_restart_loses_none(transactional_db, stand_in):
    table = tables.d20_table()
    channel = connected(table, stand_in)

    def roll(numbers):
        for number in numbers:
            table.player.do("send-line", text=f"1d6 # try {number}")

    async def work(until):
        async with AsyncExitStack() as workers:
            for _ in range(3):
                await workers.enter_async_context(courier.Courier().running())
            await asyncio.to_thread(wait_for, lambda: len(channel.embeds) >= until)

    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(asyncio.run, work(until=25))
        roll(range(25))
        working.result()
        roll(range(25, 30))
        thread.submit(asyncio.run, work(until=30)).result()
    assert re.findall(r"try (\d+)", "".join(channel.embeds)) == [str(n) for n in range(30)]
    assert channel.contents == []
