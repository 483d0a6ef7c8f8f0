"""The forms outside a campaign, over a bad link."""

import pytest
from playwright.sync_api import expect

from campaigns.actions import links
from campaigns.models import Campaign, Knock
from tests.browser.link import Link
from tests.browser.people import PHONE, go, live, queued, roller, tap, toast


def tap_until_it_goes_through(page, name):
    """Offline, then with the reply lost, and then twice."""
    button, here = page.get_by_role("button", name=name, exact=True), page.url
    for fault in (Link(page).losing_requests, Link(page).losing_replies):
        with fault():
            tap(page, name)
            expect(toast(page)).to_contain_text("again")
        assert page.url == here
    with page.expect_navigation():
        button.dblclick()


def test_the_host_link_and_a_new_campaign(venue):
    page = venue.visitor()
    page.goto(links.make_link(None))
    tap_until_it_goes_through(page, "Start hosting")
    page.get_by_label("Campaign name").fill("Saltmarsh")
    page.get_by_role("radio").first.check()
    tap_until_it_goes_through(page, "Make campaign")
    live(page)
    assert Campaign.objects.get().name == "Saltmarsh"


def test_joining(venue, table):
    page = venue.visitor(PHONE)
    page.goto(f"/join/{table.campaign.invitation}/")
    page.get_by_label("Your name").fill("Cy")
    tap_until_it_goes_through(page, "Join")
    live(page)
    assert table.campaign.seats.filter(name="Cy").count() == 1


def test_knocking_and_then_back(venue, table, gm):
    page = venue.visitor(PHONE)
    page.goto(f"/join/{table.campaign.invitation}/")
    tap_until_it_goes_through(page, "Ana")
    expect(queued(gm)).to_contain_text(page.locator(".code").inner_text())
    assert Knock.objects.count() == 1
    tap(gm, "Let them in")
    expect(roller(page)).to_contain_text("Ilse")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).not_to_have_text("Waiting for the GM")
    expect(page.get_by_text("Back to the room")).to_be_visible()


@pytest.mark.parametrize("button", ["Sign out my other devices", "Sign out Ana"])
def test_a_lost_phone_is_shut_out_while_its_page_is_open(venue, table, gm, button):
    phone, laptop = venue.seat(table.player, PHONE), venue.visitor()
    laptop.goto(links.make_link(table.player.seat))
    tap(laptop, "Take this seat")
    page, menu = (gm, "Invite") if "Ana" in button else (laptop, "Members")
    go(live(page), menu)
    tap(live(page), button)
    expect(toast(page)).to_contain_text("igned out")
    expect(phone.locator("#offline")).to_contain_text("no longer has a seat")
    expect(phone.locator("#offline")).to_contain_text("I’ve played before")
    phone.locator("#offline").get_by_role("link", name="To your campaigns").click()
    expect(phone.get_by_role("heading", name="Here to play?")).to_be_visible()
    live(page)
