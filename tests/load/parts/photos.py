"""What storing a phone's photo takes, and whether the table feels it."""

import asyncio
import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.load import measures
from tests.load.measures import Timing
from tests.load.rooms import occupied
from tests.multipart import multipart

CALM_ROLLS = 20


async def photos(run):
    """storing a 48 MP photo, and the same room's rolls meanwhile"""
    report, server = run.report, await run.checkroom()
    body, kind = multipart("picture", _photo(), use="handout")
    report.heading(f"A roll in a room of 6, while its GM sends a photo of {len(body) / 1e6:.0f} MB")
    [room] = await server.make_rooms(1, 6)
    gm, player = room.gm.member, room.players[0].member
    address = gm.socket.partition("live/")[0] + "pictures/new/"
    calm, during, storing, peak = [], [], [], 0

    async def roll():
        await asyncio.sleep(measures.PAUSE_SECONDS)
        return await room.send(player, *player.rolls[0])

    async with occupied([room]):
        for _ in range(run.scale(full=10, quick=3)):
            calm += [await roll() for _ in range(CALM_ROLLS)]
            sending = asyncio.create_task(measures.stopwatch(room.post(gm, address, body, kind)))
            while not sending.done():
                during.append(await roll())
                peak = max(peak, _converters_peak(server.process.pid))
            storing.append(await sending)
    found = {"calm": calm, "during": during, "storing": storing}
    timings = {name: Timing.of(seconds) for name, seconds in found.items()}
    report.timings("photos", timings)
    report.figure("photo_seconds", timings["storing"].p50 / 1000, "median, from POST to reply")
    report.figure("photo_mb", peak / 1e6, "the converting process's peak resident memory")
    report.figure("photo_roll_ratio", timings["during"].p50 / timings["calm"].p50, "medians")
    report.deliveries(server)


def _photo():
    """Coarse blotches, which survive shrinking, under a sensor's grain."""
    size = 8000, 6000
    blotches = Image.merge("RGB", [Image.effect_noise((400, 300), 50) for _ in "RGB"]).resize(size)
    grain = Image.effect_noise(size, 20).convert("RGB")
    Image.blend(blotches, grain, 0.2).save(file := BytesIO(), "JPEG", quality=92)
    return file.getvalue()


def _converters_peak(server):
    for children in Path(f"/proc/{server}/task").glob("*/children"):
        with suppress(OSError, TypeError):  # it has just ended
            for child in map(Path("/proc").joinpath, children.read_text().split()):
                if "shrink.py" in (child / "cmdline").read_text():
                    return 1024 * int(
                        re.search(r"VmHWM:\s*(\d+)", (child / "status").read_text())[1]
                    )
    return 0
