"""What one change costs a room of 6 in bytes and in requests. These are counts, not timings."""

import asyncio

from tests.figures import without_figures
from tests.load import browsers
from tests.load.browsers import Tab
from tests.load.rooms import occupied, quiet
from tests.load.wire import BenchmarkFailed

SHAKEN = {"name": "Shaken", "modifier": "-2"}


async def frames(run):
    """bytes sent to a room of 6 for a roll that costs SD, and for a plain one"""
    report, server = run.report, await run.checkroom()
    report.heading("Frames for one roll, to all of a room of 6")
    for prefix, is_fighting, when in (
        ("", False, "between fights"),
        ("fight_", True, "in a fight"),
    ):
        [room] = await server.make_rooms(1, 6, is_fighting=is_fighting)
        member = room.players[0].member
        async with occupied([room]):
            for name, roll in (("plain", member.rolls[0]), ("sd", member.rolls[-1])):
                before = _bytes_sent(room)
                await room.send(member, *roll)
                await quiet([room])
                report.count(f"{prefix}{name}_roll_bytes", _bytes_sent(room) - before, when)
    report.deliveries(server)


def _bytes_sent(room):
    return sum(page.bytes_received for page in room.pages)


async def redraws(run):
    """how many of five players' browsers ask for their roll form again after a change"""
    report, server = run.report, await run.checkroom()
    report.heading("Of five players' pages, those that ask for their roll form again")
    [room] = await server.make_rooms(1, 6)
    async with browsers.chromium() as browser, occupied([room]):
        tabs = await asyncio.gather(*(Tab.open(browser, room, p.member) for p in room.players))
        await quiet([room])
        await room.settle()
        for key, change in _changes(room).items():
            asked, altered, played = await _watch(room, tabs, change)
            report.count(f"redraws_{key}", len(asked), f"it altered {len(altered)}")
            report.figures[f"redraws_{key}_needed"] = len(altered)
            if altered - asked:
                raise BenchmarkFailed(f"A page kept a roll form that “{key}” had outdated.")
            if played != asked:
                raise BenchmarkFailed(
                    f"After “{key}”, the play has {len(played)} pages ask, and not the same ones. "
                    "Bring tests/load/play.py into step with the pages."
                )
    report.deliveries(server)


def _changes(room):
    gm, hero = room.gm, room.players[0].member

    def wound(member):
        fields = {"counter": member.counter, "sign": "-", "amount": "3"}
        return room.change(member.paths["change-counter"], fields, [gm])

    return {
        "one_character": lambda: wound(hero),
        "npc": lambda: wound(gm.member),
        "condition": lambda: room.change(hero.paths["add-condition"], SHAKEN, room.pages),
        "turn": lambda: room.pass_the_turn(room.pages),
        "sd_roll": lambda: room.send(hero, *hero.rolls[-1]),
        "plain_roll": lambda: room.send(hero, *hero.rolls[0]),
    }


async def _watch(room, tabs, change):
    """By number: browsers that asked, forms that differ, and the play's pages that asked."""
    path = room.seating.paths["controls"]

    async def look():
        asked = [sum(path in url for url in tab.requests) for tab in tabs]
        replies = [await room.get(page.member, path) for page in room.players]
        forms = [without_figures(reply.body.decode()) for reply in replies]
        return asked, forms, [page.redraws for page in room.players]

    before = await look()
    await change()
    await quiet([room])
    await room.settle()
    # A page waits a moment before it asks. This timer is set later, and runs longer.
    pause = "new Promise((resolve) => setTimeout(resolve, 200))"
    await asyncio.gather(*(tab.page.evaluate(pause) for tab in tabs))
    return [_differing(then, now) for then, now in zip(before, await look(), strict=True)]


def _differing(before, after):
    return {number for number, each in enumerate(before) if each != after[number]}
