from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns import feed
from tests import tables
from tests.browser.people import PHONE, follow, tap
from tests.history.play import roll, say


def test_a_player_scrolls_back_filters_by_their_own_day_and_downloads(venue, table):
    say(table.player, "Past midnight in Tokyo", at="2026-05-01T15:30Z")
    for number in range(60):
        feed.announce(table.campaign, f"Bell {number}")
    page = venue.seat(table.player, PHONE, timezone_id="Asia/Tokyo")
    tap(page, "Menu")
    follow(page, "History", exact=True)
    expect(page.get_by_role("article")).to_have_count(feed.PAGE_SIZE)
    follow(page, "Show earlier", exact=True)
    expect(page.get_by_role("article")).to_have_count(table.campaign.entries.count())
    expect(page.get_by_role("article").last.locator("time")).not_to_be_empty()

    page.get_by_text("Filter by character").click()
    page.get_by_label("From").fill("2026-05-02")
    page.get_by_label("To", exact=True).fill("2026-05-02")
    tap(page, "Apply")
    expect(page.get_by_role("article")).to_have_count(1)
    with page.expect_download() as download:
        tap(page, "Download Markdown")
    log = Path(download.value.path()).read_text(encoding="utf-8")
    assert log.endswith("2 May 2026\n\n- 00:30 **Ana:** Past midnight in Tokyo\n")


def test_the_gm_overrules_an_old_roll_from_the_history(venue, table, dice):
    dice.load(10)
    entry = roll(table, table.player, table.ilse, audience="private")
    page = venue.seat(table.gm)
    follow(page, "History", exact=True)
    card = page.locator(f"#e-{entry.key}")
    card.get_by_label("Overrule").click()
    tap(card, "Correct")
    page.get_by_label("DC, before strain").fill("5")
    tap(page, "Correct the roll")
    expect(card).to_contain_text("Corrected by the GM")
    card.get_by_label("Overrule").click()
    tap(card, "Reveal")
    expect(card).not_to_contain_text("private")
    card.get_by_label("Overrule").click()
    tap(card, "Void")
    expect(card).to_contain_text("Voided by the GM")


def test_the_rules_page_answers_as_one_types(venue, table):
    page = venue.seat(table.player)
    follow(page, "Rules", exact=True)
    page.get_by_label("Search the list").fill("Persuasion")
    expect(page.locator("#skills").get_by_role("status")).to_have_text("1 discipline found.")
    expect(page.locator("#skills tbody tr")).to_contain_text(["Negotiation"])
    page.get_by_label("Level", exact=True).fill("5")
    expect(page.locator("#charts")).to_contain_text("The cap is 4.")


@pytest.mark.parametrize(
    ("make", "scheme"), [(tables.d20_table, "dark"), (tables.roll_under_table, "light")]
)
def test_every_page_fits_a_phone_and_passes_axe(venue, dice, make, scheme):
    table = make()
    dice.always(3)
    roll(table, table.player, table.ilse, "Strength")
    say(table.player, "2d100+1d6", table.ilse)
    page = venue.seat(table.player, PHONE, color_scheme=scheme)
    for name in ("history", "fairness", "rules"):
        page.goto(table.player.url(name))
        page.locator("main details").evaluate_all("all => all.forEach(one => one.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()


def test_the_statistics_tables_stay_in_their_cards_at_320_px(venue, table, dice):
    dice.always(3)
    roll(table, table.other, table.marrow)
    for _ in range(11):
        say(table.other, "1000d100", table.marrow)
    page = venue.seat(table.other, PHONE | {"viewport": {"width": 320, "height": 640}})
    page.goto(table.other.url("fairness"))
    page.locator("main details").evaluate_all("all => all.forEach(one => one.open = true)")
    spills = page.locator("table").evaluate_all(
        "all => all.map(table => table.offsetWidth - table.previousElementSibling.offsetWidth)"
    )
    assert spills
    assert max(spills) <= 0
