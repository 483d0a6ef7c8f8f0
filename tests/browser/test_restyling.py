"""A slow phone feels each element that is styled again. These count them, and time nothing."""

import json

from playwright.sync_api import expect

from tests.browser.people import pick


def most_restyled(page, act):
    browser = page.context.browser
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    act()
    page.evaluate("document.body.offsetTop")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    return max(e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree")


def test_a_pick_on_a_phone_restyles_no_card(table, marrow, dice):
    """One rule such as `.a:has(.b) > *`, for any element at all, would make it restyle them all."""
    dice.always(4)
    for _ in range(20):  # too few for any to be packed away
        table.other.do("roll", table.marrow, pick="ability:Wisdom")
    expect(marrow.locator(".roll")).to_have_count(20)
    expect(marrow.locator("[data-fresh]")).to_have_count(0)
    in_the_feed = marrow.locator("#feed *").count()
    assert most_restyled(marrow, lambda: pick(marrow, "Wisdom")) < in_the_feed
