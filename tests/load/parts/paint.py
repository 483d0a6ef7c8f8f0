"""What a slow phone makes its player wait for after a tap, and whether the page moves by itself."""

from collections import defaultdict
from statistics import median

from tests.load import browsers
from tests.load.browsers import DRAWN, FEED, Tab
from tests.load.rooms import occupied

SLOWED = 4
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
PICKS = ("Wisdom", "Agility", "Knowledge")
SETTLING_MS = 700  # longer than a control rests, and than a shift counts as a tap's own

WATCH_SHIFTS = """() => {
  window.shifted = 0;
  const add = ({ value, hadRecentInput }) => (shifted += hadRecentInput ? 0 : value);
  const observer = new PerformanceObserver((shifts) => shifts.getEntries().forEach(add));
  observer.observe({ type: "layout-shift", buffered: true });
}"""


async def paint(run):
    """from a tap to the next paint on a phone slowed four times, and layout shift"""
    report, server = run.report, await run.checkroom()
    report.heading(f"A phone of 360 px, with its processor slowed {SLOWED} times")
    [room] = await server.make_rooms(1, 6, entries=100, has_pictures=True)
    member, other = (page.member for page in room.players[:2])
    async with browsers.chromium() as browser, occupied([room]):
        tab = await Tab.open(browser, room, member, **PHONE)
        await tab.page.evaluate(WATCH_SHIFTS)
        opening = await _shift(tab)
        devtools = await tab.page.context.new_cdp_session(tab.page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        taken = defaultdict(list)
        for ability in PICKS * run.scale(full=3, quick=1):
            for name, seconds in (await _taps(tab, ability)).items():
                taken[name].append(seconds)
            await room.post(other, other.rolls[0][0], b"pick=ability:Wisdom")
            await tab.page.wait_for_timeout(SETTLING_MS)
        playing = await _shift(tab) - opening
    for name, seconds in taken.items():
        report.figure(
            f"{name}_paint_ms", median(seconds) * 1000, f"the slowest: {max(seconds) * 1000:.0f}"
        )
    report.figure("opening_shift", opening, "the layout's, as the page loads")
    report.figure("playing_shift", playing / len(taken["pick"]), "for each card of someone else's")


async def _taps(tab, ability):
    """In seconds. All but the card end at the next paint; it must first come from the server."""

    async def tap(selector, until="true"):
        shown = await tab.tap(selector, until, then=DRAWN)
        await tab.page.wait_for_timeout(SETTLING_MS)
        return await tab.seconds_until_painted(), shown

    pick, _ = await tap(f'.abilities [data-pick="ability:{ability}"]')
    last = await tab.page.evaluate(f"{FEED}.lastElementChild.id")
    roll, card = await tap("#roll-go [type=submit]", f'{FEED}.lastElementChild.id != "{last}"')
    panel, _ = await tap("[popovertarget=side]")
    await tab.page.keyboard.press("Escape")
    return {"pick": pick, "panel": panel, "roll": roll, "card": card}


async def _shift(tab):
    await tab.page.wait_for_timeout(SETTLING_MS)
    return await tab.page.evaluate("shifted")
