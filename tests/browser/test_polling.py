"""The room where sockets fail and HTTP works."""

import pytest
from playwright.sync_api import expect

from tests.browser.link import Wire, until
from tests.browser.people import latest, live, prompt, tap, toast


def badge(page):
    return page.locator("#connection")


@pytest.fixture
def wire(ilse):
    """Ilse's sockets are refused, and she polls."""
    ilse.clock.install()
    wire = Wire(ilse)
    wire.cut()
    expect(badge(ilse)).to_have_text("Delayed")
    return wire


def poll(page):
    with page.expect_request_finished(lambda request: "/catch-up/" in request.url):
        page.clock.fast_forward(2000)


def test_an_offer_arrives_and_is_paid_and_the_page_says_how_it_is_connected(
    table, ilse, wire, dice
):
    dice.always(12)
    table.player.do("roll", table.ilse, pick=table.pick("Negotiation"), target=table.captain)
    table.gm.do("offer", table.campaign.approvals.get(), revision=0, fee=2)
    tap(prompt(ilse), "Pay 2 SD and roll")
    expect(latest(ilse)).to_contain_text("Negotiation")
    expect(prompt(ilse)).to_have_count(0)
    expect(toast(ilse)).to_contain_text("asks for news every 2 seconds")
    expect(ilse.locator("#offline")).to_be_hidden()
    wire.mend()
    ilse.clock.fast_forward(10_000)
    live(ilse)


def test_a_removed_seat_is_told(table, ilse, wire):
    table.gm.do("remove-member", table.player.seat)
    ilse.clock.fast_forward(2000)  # not `poll`: the page may have asked already, for the last time
    expect(ilse.locator("#offline")).to_contain_text("no longer has a seat")
    expect(badge(ilse)).to_have_text("Closed")


@pytest.mark.parametrize("status", [200, 404])
def test_someone_else_s_page_in_the_server_s_place_is_only_an_outage(table, ilse, wire, status):
    ilse.evaluate("window.times = 0; document.addEventListener('reachable', () => times++)")
    ilse.route("**/catch-up/**", lambda route: route.fulfill(status=status, body="<p>No tunnel"))
    poll(ilse)
    expect(badge(ilse)).to_have_text("Offline")
    expect(ilse.get_by_role("log")).not_to_contain_text("No tunnel")
    ilse.clock.fast_forward(31_000)
    expect(ilse.locator("#offline")).to_contain_text("new invitation")
    assert ilse.evaluate("times") == 0
    ilse.unroute("**/catch-up/**")
    poll(ilse)
    expect(badge(ilse)).to_have_text("Delayed")
    assert ilse.evaluate("times") == 1


def test_a_first_frame_that_takes_15_seconds_is_waited_for(ilse):
    sockets = []
    ilse.clock.install()
    ilse.route_web_socket("**/live/**", lambda socket: sockets.append(socket))
    ilse.reload()
    ilse.clock.fast_forward(11_000)
    until(ilse, lambda: len(sockets) == 2)
    expect(badge(ilse)).to_have_text("Delayed")
    ilse.clock.fast_forward(15_000)
    sockets[1].send("")
    live(ilse)
