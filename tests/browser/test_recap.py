from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns import feed
from scenes.heading import HEADING, Opening
from tests import tables
from tests.browser.people import PHONE, follow, tap
from tests.history.play import contest, roll, say


def assert_sound(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()


def test_where_were_we(venue, dice):
    table = tables.d20_table()
    dice.load(10, 11, 20, 9)
    feed.append(table.campaign, HEADING, Opening(title="At the gate"))
    for _ in range(3):
        roll(table, table.player, table.ilse)
    roll(table, table.other, table.marrow, "Strength", sd_cost=2)
    contest(table, 15, 5)
    for number in range(20):
        say(table.player, "The ferryman lied" if number == 15 else f"Bell {number}")
    table.campaign.entries.update(created_at="2026-05-01T15:30Z")
    say(table.player, "Where were we?")
    page = venue.seat(table.gm, PHONE, timezone_id="Asia/Tokyo", color_scheme="dark")
    page.goto(table.gm.url("history"))
    assert_sound(page)

    follow(page, "Session 1")
    follow(page, "Edit the recap")
    tap(page.get_by_role("listitem").first, "Hide")
    expect(page.get_by_role("button", name="Hide", pressed=True)).to_have_count(1)
    tap(page.get_by_role("listitem").first, "Hide")
    expect(page.get_by_role("button", pressed=True)).to_have_count(0)
    page.get_by_label("Name of the session").fill("The toll")
    tap(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("The toll")
    page.get_by_text("2 routine rolls").click()
    expect(page.get_by_text("Ilse, Agility: 11, failure.")).to_be_visible()
    assert_sound(page)
    with page.expect_download() as download:
        tap(page, "Download Markdown")
    assert "Saturday 2 May 2026" in Path(download.value.path()).read_text(encoding="utf-8")
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)
    page.emulate_media(media="screen")

    page.goto(table.gm.url("history") + "?q=ferryman")
    follow(page, "In context", exact=True)
    expect(page.locator("#here")).to_contain_text("The ferryman lied")
    expect(page.locator("#here")).to_be_in_viewport()
    assert_sound(page)
