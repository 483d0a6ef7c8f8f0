"""Whether one campaign at its limits holds up another on the same server."""

import asyncio
from itertools import cycle

from tests.load import measures
from tests.load.measures import Timing
from tests.load.rooms import occupied

NPCS = 500
CALM_ROLLS = 10


async def isolation(run):
    """a room's roll, while another with 500 NPCs on stage changes"""
    report, server = run.report, await run.checkroom()
    report.heading(f"A roll in a room of 6, beside a campaign with {NPCS} NPCs on stage")
    [crowded] = await server.make_rooms(1, 6, npcs=NPCS, is_fighting=False)
    [room] = await server.make_rooms(1, 6)
    member = room.players[0].member
    taps = cycle(crowded.gm.member.paths[name] for name in ("off-stage", "on-stage"))

    async def roll():
        await asyncio.sleep(measures.PAUSE_SECONDS)
        return await room.send(member, *member.rolls[0])

    calm, during, slowest, changes = [], [], [], []
    async with occupied([crowded, room]):
        for _ in range(CALM_ROLLS):
            await roll()
        for _ in range(run.scale(full=20, quick=4)):
            calm += [await roll() for _ in range(CALM_ROLLS)]
            change = crowded.change(next(taps), {}, crowded.pages)
            changing = asyncio.create_task(measures.stopwatch(change))
            taken = [await roll()]
            while not changing.done():
                taken.append(await roll())
            changes.append(await changing)
            during.append(_as_felt(taken))
            slowest.append(max(filter(None, taken), default=None))
    found = {"calm": calm, "during": during, "slowest": slowest, "the change": changes}
    timings = {name: Timing.of(seconds) for name, seconds in found.items()}
    report.timings("isolation", timings)
    usual = timings["calm"].p50
    report.figure("isolation_ratio", timings["during"].p50 / usual, "medians, during over calm")
    report.figure("isolation_worst_ratio", timings["slowest"].p50 / usual, "each change's slowest")
    report.deliveries(server)


def _as_felt(taken):
    """Each weighs as long as it took, or many quick rolls in the gaps would hide one long stall."""
    arrived = [seconds for seconds in taken if seconds]
    return sum(seconds**2 for seconds in arrived) / sum(arrived) if arrived else None
