"""Browsers for the cast, and the few gestures that most tests need."""

import re
from contextlib import contextmanager
from datetime import UTC, datetime

from django.conf import settings
from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Drawing each frame of an animation is a tenth of a test, so they play only where a test asks.
STILL = {"reduced_motion": "reduce"}
MOVING = {"reduced_motion": "no-preference"}
# An entry from before midnight also shows its date. The signs of these zones are reversed.
AT_NOON = {"timezone_id": f"Etc/GMT{datetime.now(UTC).hour - 12:+}"}

# Chromium itself logs each refusal and each lost connection, and htmx each search that a newer one
# replaces. Those are not the page's errors.
EXPECTED = re.compile(
    r"status of 4\d\d|net::ERR_|WebSocket connection to|htmx:(sendError|sendAbort|afterRequest)"
)


class Venue:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.errors = [], []

    def visitor(self, device=DESKTOP, **options):
        options = STILL | AT_NOON | device | options
        context = self.browser.new_context(base_url=self.server.url, **options)
        context.set_default_timeout(15_000)
        self.contexts.append(context)
        context.on("weberror", lambda thrown: self.errors.append(str(thrown.error)))
        context.on("console", self._note)
        context.on("dialog", lambda dialog: dialog.accept())
        return context.new_page()

    def seat(self, person, device=DESKTOP, **options):
        """A browser in this person's seat, in the room, and live."""
        page = self.visitor(device, **options)
        cookie = person.client.cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies(
            [{"name": cookie.key, "value": cookie.value, "url": self.server.url}]
        )
        page.goto(person.url("room"))
        return live(page)

    def close(self):
        for context in self.contexts:
            context.close()

    def _note(self, message):
        if message.type == "error" and not EXPECTED.search(message.text):
            self.errors.append(message.text)


def live(page):
    expect(page.locator("#connection")).to_have_text("Live")
    return page


def tap(scope, name):
    """It waits for the answer, which resets the form and can come after the result is shown."""
    button = scope.get_by_role("button", name=name, exact=True)
    button.click()
    expect(button.page.locator("[aria-busy=true]")).to_have_count(0)


def ready(control):
    """A control that has just arrived takes no tap. A click waits for it, and a key does not."""
    expect(control).to_be_enabled()
    return control


@contextmanager
def time_stopped(page):
    """The page's timers move only by `page.clock.run_for`, however busy this machine is."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    yield
    page.clock.resume()


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def follow(page, name, **options):
    """A link. Until the next page's scripts have started, it would miss what is typed."""
    page.get_by_role("link", name=name, **options).click()
    page.wait_for_load_state()


def entries(page):
    return page.get_by_role("log").get_by_role("article", include_hidden=True)


def latest(page):
    return entries(page).last


def roller(page):
    return page.locator(".roller")


def tool(page):
    return page.locator("#tool")


def prompt(page, text=""):
    return page.locator("#panel-prompts .prompt", has_text=text)


def queued(page, text=""):
    return page.locator(".queue .prompt", has_text=text)


def toast(page):
    return page.locator("#toasts")


def unfold(scope, summary):
    scope.locator("summary, .unfolds", has_text=summary).click()


def choose(scope, label):
    """Taps a radio button or ticks a box."""
    scope.get_by_label(label, exact=True).filter(visible=True).check()


def pick(page, name):
    """Taps an ability or a chip or, failing that, finds it in the full list."""
    chip = roller(page).locator(".abilities, .chips").get_by_role("button", name=name)
    expect(roller(page).locator(".abilities")).to_be_visible()
    if chip.count():
        chip.click()
    else:
        roller(page).locator("#chip-all").click()
        page.locator("#picks").get_by_role("button", name=name).click()
    expect(page.locator("#outlook")).to_contain_text(name)


def play(page, name):
    choose(page.get_by_role("group", name="Playing as"), name)


def go(page, name):
    """Follows a link in the menu, which on a phone must be opened first."""
    if page.get_by_role("button", name="Menu").is_visible():
        tap(page, "Menu")
    page.get_by_role("navigation").first.get_by_role("link", name=name).click()
    page.wait_for_load_state()


def say(page, text):
    page.get_by_label("Say something").fill(text)
    page.get_by_label("Say something").press("Enter")
    expect(page.get_by_label("Say something")).to_have_value("")
    expect(page.locator("#line[aria-busy]")).to_have_count(0)


def open_tool(gm, name):
    """One of those that d20 folds away."""
    tap(gm, "Tools…")
    tap(gm, name)


def overrule(entry, action):
    entry.get_by_label("Overrule").click()
    tap(entry, action)


def has_sd(page, character, sd):
    expect(page.locator(f"#party-{character.key} .pool")).to_contain_text(f" {sd}/")
