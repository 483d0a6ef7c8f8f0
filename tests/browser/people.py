"""Browsers for the cast, and the few gestures that most tests need."""

import re
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from django.conf import settings
from playwright.sync_api import Error, expect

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

COUNT_IGNORED = """window.ignoredTaps = 0;
new MutationObserver((changes) => {
    ignoredTaps += changes.filter(({ target }) => target.hasAttribute("data-ignored")).length;
}).observe(document, { subtree: true, attributeFilter: ["data-ignored"] });"""


class Venue:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.errors = [], []

    def visitor(self, device=DESKTOP, **options):
        options = STILL | AT_NOON | device | options
        context = self.browser.new_context(base_url=self.server.url, **options)
        context.set_default_timeout(15_000)
        context.add_init_script(COUNT_IGNORED)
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


def press(control):
    """As a person does, it taps again if the control shows that it was moved under the finger."""
    control.page.evaluate("window.ignoredTaps = 0")
    control.click()
    was_ignored = False
    with suppress(Error):  # the tap has led to another page
        was_ignored = control.page.evaluate("window.ignoredTaps")
    if was_ignored:
        control.click()


def tap(scope, name):
    """It waits for the answer, which resets the form and can come after the result is shown."""
    button = scope.get_by_role("button", name=name, exact=True)
    press(button)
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
    press(scope.locator("summary", has_text=summary))


def choose(scope, label):
    """Taps a radio button or ticks a box."""
    _tick(scope.get_by_label(label, exact=True).filter(visible=True))


def _tick(control):
    if not control.is_checked():
        press(control)


def panel(page):
    return page.locator("#roll-panel")


def preview(page):
    return page.locator("#preview")


def main_button(page):
    return page.locator("#roll-go .primary")


def pick(page, name):
    """Taps an ability or a chip or, failing that, finds it in the full list."""
    expect(roller(page)).to_be_attached()
    if panel(page).is_visible() and not page.locator("#choosing").is_visible():
        tap(page, "Back to the picks")
    named = re.compile(rf"^{re.escape(name)}($| [-+−?·\d])")
    chip = page.locator("#choosing [data-pick]").and_(page.get_by_role("button", name=named))
    expect(page.locator("#choosing")).to_be_visible()
    if chip.count():
        press(chip)
    else:
        tap(page, "More…")
        press(page.locator("#picks").get_by_role("button", name=name).first)
    expect(page.locator("#what")).to_have_text(name)


def aim_at(page, *names):
    """In the open panel. Whoever is not at hand is behind Others…, and that may be in Options."""
    for name in names:
        target = page.locator("#targets").get_by_label(name, exact=True)
        if not page.locator("#aim").is_visible():
            open_options(page)
            tap(page, "Choose a target…")
        elif not target.is_visible():
            tap(page, "Others…")
        _tick(target)


def open_options(page):
    if not page.locator("#roll-options").is_visible():
        tap(panel(page), "Options")


def roll_for(page, audience):
    """Chooses who sees the rolls of the character whose panel is open."""
    panel(page).get_by_label("Who sees it").select_option(label=audience)


def play(page, name):
    if not page.locator("#choosing").is_visible():
        tap(page, "Back to the picks")
    tap(page.get_by_role("group", name="Playing as"), name)


def go(page, name):
    """Follows a link in the menu, which on a phone must be opened first."""
    if page.get_by_role("button", name="Menu").is_visible():
        tap(page, "Menu")
    elif name in ("Scenes", "Characters", "Handouts") and page.locator(".under-prepare").count():
        follow(page, "Prepare", exact=True)
    page.get_by_role("navigation").get_by_role("link", name=name).first.click()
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


def victim(gm, npc, move, name):
    """On that NPC's turn, the button that rolls its chosen move at them."""
    aims = gm.get_by_role("form", name=f"{npc}: {move}", exact=True)
    return aims.get_by_role("button", name=re.compile(rf"^{re.escape(name)}\b"))
