from playwright.sync_api import expect

from campaigns.actions import links
from tests.browser.people import PHONE, entries, latest, live, queued, say, tap
from tests.hosting.online.tunnels import Tunnels
from tests.services import require_unix


def copied(scope, button):
    tap(scope, button)
    page = scope.locator(":scope").page
    expect(page.locator("#toasts")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_from_the_host_link_to_playing_on_at_a_new_address(
    venue, server, dice, tmp_path, monkeypatch
):
    require_unix()
    tunnels = Tunnels(tmp_path / "programs")
    dice.always(4)
    with tunnels.offered(server.port, monkeypatch):
        gm = venue.visitor(permissions=["clipboard-read"])
        gm.goto(links.make_link(None))
        tap(gm, "Start hosting")
        gm.get_by_label("Campaign name").fill("Saltmarsh")
        gm.get_by_role("radio").first.check()
        tap(gm, "Make campaign")
        tap(live(gm), "Put it online")
        expect(gm.get_by_label("Install command")).to_be_visible()
        tunnels.install("cloudflared")
        with tunnels.being("stalling"):
            tap(gm, "Put it online")
            expect(gm.get_by_role("progressbar")).to_be_visible()
        expect(gm.locator("#invitation")).to_contain_text("can read the traffic")
        invitation = copied(gm, "Copy invitation")
        assert invitation.startswith("https://table-1.localhost:")

        player = venue.visitor(PHONE, ignore_https_errors=True)
        player.goto(invitation)
        player.get_by_label("Your name").fill("Ana")
        tap(player, "Join")
        say(live(player), "2d6+3")
        expect(latest(gm)).to_contain_text("11")

        tunnels.crash()
        moved = copied(queued(gm, "The table has a new address"), "Copy")
        assert moved.startswith("https://table-2.localhost:")
        tap(queued(gm), "Done")
        player.goto(moved)
        tap(player, "Ana")
        tap(queued(gm), "Let them in")
        say(live(player), "3d6")
        expect(latest(gm)).to_contain_text("12")
        say(gm, "Welcome back.")
        expect(latest(player)).to_contain_text("Welcome back.")
        expect(entries(player).filter(has_text="joined the table")).to_have_count(1)
        assert gm.url.startswith(server.url)
    assert tunnels.running() == []
