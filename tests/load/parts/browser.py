"""What a player waits for besides the server: the network, and the browser's own work."""

import asyncio
from statistics import median

from tests.load import browsers
from tests.load.browsers import DRAWN, FEED, Tab
from tests.load.rooms import occupied

MS_EACH_WAY = 150
ROUND_TRIP = 2 * MS_EACH_WAY / 1000
PICKS = ("Wisdom", "Agility", "Knowledge")
FEW_CARDS, MANY_CARDS = 14, 300

CARDS = f'{FEED}.getElementsByClassName("entry")'
ODDS = 'document.querySelector(".roller:not([data-stale]) #preview .preview")'


async def link(run):
    """a first visit, a pick and a roll in Chromium, at 150 ms each way"""
    report, server = run.report, await run.checkroom()
    report.heading(f"A player's browser, {MS_EACH_WAY} ms each way")
    [room] = await server.make_rooms(1, 6, entries=100, has_pictures=True)
    member, rounds = room.players[0].member, run.scale(full=5, quick=1)
    async with browsers.chromium() as browser, browsers.slow_link(server, MS_EACH_WAY) as port:
        await _visit(browser, room, member, server.port)  # so that neither program is cold
        visits = [await _visit(browser, room, member, port) for _ in range(rounds)]
        tab = await Tab.open(browser, room, member, port)
        taps = [await _pick_and_roll(tab, name) for name in PICKS * rounds]

    def round_trips(key, seconds, meaning):
        report.figure(f"{key}_round_trips", seconds / ROUND_TRIP, meaning)

    (waited, requests), (pick, roll) = _medians(visits), _medians(taps)
    round_trips("first_visit", waited, "until Live, with an empty cache and pictures")
    report.count("first_visit_requests", requests, "besides the socket")
    round_trips("pick", pick, "from a pick to its odds")
    round_trips("roll", roll, "from Roll to its card")


def _medians(rows):
    return [median(column) for column in zip(*rows, strict=True)]


async def _visit(browser, room, member, port):
    tab = await Tab.open(browser, room, member, port)
    found = tab.seconds_until_live, len(tab.requests)
    await tab.close()
    return found


async def _pick_and_roll(tab, ability):
    chip = f'.abilities [data-pick="ability:{ability}"]'
    pick = await tab.tap(chip, until=f'{ODDS}?.textContent.includes("{ability}")')
    last = await tab.page.evaluate(f"{FEED}.lastElementChild.id")
    roll = await tab.tap("#roll-go [type=submit]", until=f'{FEED}.lastElementChild.id != "{last}"')
    await tab.until('!document.querySelector("[aria-busy=true]")')
    return pick, roll


async def cards(run):
    """Chromium's work for a new entry, at 300 cards against 14"""
    report, server = run.report, await run.checkroom()
    report.heading(f"A browser's work for a new entry, at {MANY_CARDS} cards and at {FEW_CARDS}")
    [room] = await server.make_rooms(1, 6, entries=2 * MANY_CARDS)
    roller, watcher = (page.member for page in room.players[:2])
    async with browsers.chromium() as browser, occupied([room]):
        feeds = [await _Feed.open(browser, room, watcher, n) for n in (FEW_CARDS, MANY_CARDS)]
        spent = []
        for _ in range(run.scale(full=31, quick=8)):
            await asyncio.gather(*(feed.get_ready() for feed in feeds))
            await room.send(roller, *roller.rolls[0])
            spent.append(await asyncio.gather(*(feed.seconds_spent() for feed in feeds)))
    few, many = _medians(spent[1:])  # the first also compiles the scripts
    report.figure("few_cards_ms", few * 1000, "of the page's main thread")
    report.figure("many_cards_ms", many * 1000, "likewise")
    report.figure("cards_ratio", many / few, "medians, many over few")
    report.deliveries(server)


class _Feed:
    """A page that is cut back to the same number of cards before each new one."""

    @classmethod
    async def open(cls, browser, room, member, size):
        # An animation's frames would add the same to both pages, and so flatter the ratio.
        tab = await Tab.open(browser, room, member, reduced_motion="reduce")
        while (count := await tab.page.evaluate(f"{CARDS}.length")) < size:
            await tab.page.dispatch_event("#earlier", "click")
            await tab.until(f"{CARDS}.length > {count}")
        devtools = await tab.page.context.new_cdp_session(tab.page)
        await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        return cls(tab.page, devtools, size)

    def __init__(self, page, devtools, size):
        self._page, self._devtools, self._size = page, devtools, size

    async def get_ready(self):
        await self._page.evaluate(f"""async () => {{
          while ({CARDS}.length > {self._size}) {CARDS}[0].remove();
          await {DRAWN};
          const last = {FEED}.lastElementChild;
          const isShown = (card) => card != last && !card.hasAttribute("data-fresh");
          window.shown = when(() => isShown({FEED}.lastElementChild)).then(() => {DRAWN});
        }}""")
        self._started = await self._clock()

    async def seconds_spent(self):
        await self._page.evaluate("shown")
        return await self._clock() - self._started

    async def _clock(self):
        metrics = (await self._devtools.send("Performance.getMetrics"))["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")
