"""What waits leaves room for the feed on a small phone."""

from playwright.sync_api import expect

from tests.browser.people import PHONE, tap
from tests.checks.taps import ask, call, challenge, lock, offer

MOST_PX = 200


def test_each_card_is_small_and_shows_its_title_and_its_buttons(venue, table):
    people = (table.gm, table.player, table.other)
    gm, ilse, marrow = (venue.seat(person, PHONE) for person in people)

    def fits(page, text):
        card = page.locator(".prompt", has_text=text)
        expect(card.locator("h2")).to_be_in_viewport(ratio=1)
        expect(card.get_by_role("button").last).to_be_in_viewport(ratio=1)
        assert card.bounding_box()["height"] <= MOST_PX

    request = ask(table, target=table.marrow, note="Lend me the rope")
    fits(marrow, "asks your consent")
    table.other.do("agree", request)
    fits(gm, "No roll needed")
    offer(table, request, 2)
    fits(ilse, "The GM asks 2 SD")
    table.player.do("withdraw", request)

    [called, _] = call(table, "spell", table.ilse, table.marrow, target=table.captain, dc=12)
    fits(ilse, "The GM calls on")
    fits(gm, "Called:")
    table.gm.do("end-call", called.call)

    side, _ = challenge(table, table.captain)
    fits(marrow, "Lock in")
    lock(table, table.other, side, boost=1)
    expect(marrow.locator(".readiness")).to_contain_text("Marrow ready")
    tap(marrow, "Open")
    fits(marrow, "Unlock")
    fits(gm, "Marrow ready")
