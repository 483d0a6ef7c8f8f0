"""Every page and state, in both themes, at both widths."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.people import DESKTOP, PHONE, tool
from tests.browser.tour import TOURS

EVERY_RULE = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# A theme changes nothing but colours.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]

# But for a word within a sentence, which WCAG exempts too.
SMALL_TARGETS = """() => [...document.querySelectorAll("button,.button,summary,select,input,nav a")]
    .filter(control => control.checkVisibility() && !control.matches(".jargon"))
    .map(control => control.closest("label") ?? control)
    .filter(target => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map(target => target.outerHTML.slice(0, 120))"""
# Whatever is passing under a sticky bar is half covered, and would count as a small target.
RUN_AXE = """async ([runOnly, exclude]) => {
    const options = { runOnly, resultTypes: ["violations"], selectors: false, preload: false };
    const bars = document.querySelectorAll(".save-bar, .queue :is(h2, .buttons)");
    for (const bar of bars) bar.style.position = "static";
    const { violations } = await axe.run({ exclude }, options);
    for (const bar of bars) bar.style.position = "";
    return violations;
}"""
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


def violations(page, rules, exclude=()):
    """`Axe.run` would send the script anew each time, and bring back every rule that passed."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate(RUN_AXE, [rules, [*exclude]])
    return [f"{rule['id']}: {node['html'][:120]}" for rule in found for node in rule["nodes"]]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["1366", "360"])
@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_every_page_is_accessible_and_fits(venue, dice, tour, device):
    """With $SCREENSHOTS naming a folder, it also saves what it saw there."""
    faults = []
    for stop, page in tour(venue, dice, device):
        # Behind an open tool lies a page that an earlier stop has shown.
        seen = ["main"] if tool(page).is_visible() else []
        for theme, rules in (("dark", EVERY_RULE), ("light", COLOUR_RULES)):
            page.emulate_media(color_scheme=theme)
            faults += [f"{stop}, {theme}: {fault}" for fault in violations(page, rules, seen)]
            if folder := os.environ.get("SCREENSHOTS"):
                name = f"{tour.__name__}-{stop}-{device['viewport']['width']}-{theme}.png"
                page.screenshot(path=Path(folder, name))
        if device is PHONE:
            faults += [f"{stop}: under 44 px: {html}" for html in page.evaluate(SMALL_TARGETS)]
        if page.evaluate(SCROLLS_SIDEWAYS):
            faults.append(f"{stop}: scrolls sideways")
    assert not faults, "\n".join(faults)
