"""Whether a campaign slows down as it grows. Each size has a server and a database of its own."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

from tests.load import contenders, measures, moving
from tests.load.rooms import occupied

MISSED = 10


async def long_campaign(run):
    """opening the room, rolling and catching up, with 200,000 entries against 200"""
    rounds = run.scale(full=10, quick=2)
    async with _campaigns(200, run.scale(full=200_000, quick=20_000)) as rooms:
        async with occupied(rooms):
            await _compare(run, "opening", rooms, partial(_get, "room"), rounds, each=5)
            await _compare(run, "rolling", rooms, _roll, rounds, each=20)
            await _compare(run, "catching_up", rooms, _catch_up, rounds, each=3)
        for room in rooms:
            run.report.deliveries(room.server)


async def review(run):
    """history, search, statistics and the CSV download, at ten times the data"""
    rounds = run.scale(full=3, quick=1)
    async with _campaigns(6000, 60_000) as rooms:
        compare = partial(_compare, run, rooms=rooms, rounds=rounds)
        run.report.heading("The first search, which indexes the campaign")
        _, first = [await _get("history", room, "?q=basilisk") for room in rooms]
        run.report.figure("first_search_seconds", first, "in the larger")
        await compare("history_page", work=partial(_get, "history"), each=10)
        # A word that is nowhere, so that the search must go through everything.
        await compare("search", work=partial(_get, "history", query="?q=basilisk"), each=5)
        statistics = await compare("statistics", work=partial(_get, "fairness"), each=3)
        download = await compare("history_download", work=partial(_get, "history-csv"), each=1)
        ratio = statistics.p50 / download.p50
        run.report.figure("statistics_over_download", ratio, "medians, in the larger")


async def transfer(run):
    """export and import, at ten times the data"""
    # Both are long enough to be moved in the background, so that like is compared with like.
    async with _campaigns(6000, 60_000) as rooms:
        compare = partial(_compare, run, rooms=rooms, rounds=run.scale(full=3, quick=1))
        files = {}

        async def export(room):
            files[room] = await moving.export_campaign(room)

        def bring_back(room):
            return measures.stopwatch(moving.import_campaign(room, files[room]))

        await compare("export", work=lambda room: measures.stopwatch(export(room)), each=1)
        await compare("import", work=bring_back, each=1)


@asynccontextmanager
async def _campaigns(few, many):
    async with (
        contenders.checkroom(f"{few:,} entries") as small,
        contenders.checkroom(f"{many:,} entries") as large,
    ):
        made = await asyncio.gather(
            small.make_rooms(1, 6, entries=few), large.make_rooms(1, 6, entries=many)
        )
        yield [room for [room] in made]


async def _compare(run, key, rooms, work, rounds, each):
    """Returns the larger campaign's timing."""
    run.report.heading(key.replace("_", " ").capitalize())
    works = {room.server.name: partial(work, room) for room in rooms}
    timings = await measures.one_at_a_time(works, rounds, each, warm_up=each // 2)
    run.report.timings(key, timings)
    small, large = timings.values()
    run.report.figure(f"{key}_ratio", large.p50 / small.p50, "medians, large over small")
    return large


def _get(name, room, query=""):
    """As a player, whose pages must also leave out what is not for them."""
    path, gzip = room.seating.paths[name] + query, {"Accept-Encoding": "gzip"}
    return measures.stopwatch(room.get(room.pages[-1].member, path, gzip))


def _roll(room):
    return room.roll()


async def _catch_up(room):
    page = room.pages[-1]
    page.close()
    for _ in range(MISSED):
        await room.roll(without=page)
    return await room.catch_up(page)
