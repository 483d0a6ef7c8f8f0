"""Members in a real browser: the system's Chromium, as in tests/browser."""

import os
import shutil
import sys
from contextlib import asynccontextmanager

from playwright.async_api import Error, async_playwright

from tests.browser.conftest import CHROMIUM_NAMES
from tests.load import processes
from tests.load.rooms import PATIENCE_SECONDS
from tests.load.wire import HOST, BenchmarkFailed
from tests.services import free_port

OPTIONS = ("--disable-gpu", "--disable-background-networking", "--disable-component-update")
FEED = 'document.getElementById("feed")'
DRAWN = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"

# Times are taken inside the page, so that the talk with the browser is in none of them.
STOPWATCH = """
addEventListener("click", ({ timeStamp }) => {
  window.tappedAt = timeStamp;
  window.paintedAt = DRAWN.then(() => performance.now());
}, true);
window.when = (isSo) => new Promise((resolve, reject) => {
  const look = () => isSo() && (observer.disconnect(), resolve(performance.now()));
  const observer = new MutationObserver(look);
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  setTimeout(() => reject(new Error(`It never came to ${isSo}`)), PATIENCE_MS);
  look();
});
window.liveAt = when(() => document.getElementById("connection")?.dataset.state === "live");
""".replace("PATIENCE_MS", str(PATIENCE_SECONDS * 1000)).replace("DRAWN", DRAWN)


@asynccontextmanager
async def chromium():
    """For one part only, since even an idle browser would disturb the others."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        raise BenchmarkFailed("This part needs `chromium` on PATH, or its path in $CHROMIUM.")
    try:
        async with (
            async_playwright() as playwright,
            await playwright.chromium.launch(executable_path=path, args=OPTIONS) as browser,
        ):
            yield browser
    except Error as error:
        raise BenchmarkFailed(str(error)) from None


@asynccontextmanager
async def slow_link(server, ms_each_way):
    """The port at which the server answers that much later."""
    port = free_port()
    proxy = (sys.executable, "-m", "tests.browser.slow_proxy")
    command = [*proxy, server.port, port, "--ms", ms_each_way]
    async with processes.serving(command, port, cwd=processes.ROOT):
        yield port


class Tab:
    """A browser of its own in a member's seat, with nothing in its cache."""

    @classmethod
    async def open(cls, browser, room, member, port=None, **options):
        url = f"http://{HOST}:{port or room.server.port}"
        context = await browser.new_context(base_url=url, **options)
        cookies = (cookie.split("=", 1) for cookie in member.cookie.split("; "))
        await context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
        await context.add_init_script(STOPWATCH)
        tab = cls(await context.new_page())
        await tab.page.goto(room.seating.paths["room"], wait_until="commit")
        tab.seconds_until_live = await tab.page.evaluate("liveAt") / 1000
        return tab

    def __init__(self, page):
        self.page, self.requests = page, []
        page.on("request", lambda request: self.requests.append(request.url))

    async def tap(self, selector, until, then="null"):
        """Seconds from the tap until the JavaScript `until` is true, and `then` has resolved."""
        answered = f"when(() => {until}).then(() => {then}).then(() => performance.now())"
        await self.page.evaluate(f"void (window.answeredAt = {answered})")
        await self.page.click(selector)
        return await self.page.evaluate("answeredAt.then((at) => at - tappedAt)") / 1000

    async def seconds_until_painted(self):
        """From the last tap until the first paint after it."""
        return await self.page.evaluate("paintedAt.then((at) => at - tappedAt)") / 1000

    async def until(self, expression):
        await self.page.evaluate(f"when(() => {expression})")

    async def close(self):
        await self.page.context.close()
