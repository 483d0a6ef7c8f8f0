import json

from playwright.sync_api import expect

from campaigns.actions import links
from tests import tables
from tests.browser.people import PHONE, entries, follow, go, live, queued, tap, toast, unfold
from tests.transfer.moving import D20, as_bytes, edited, lengthened, lost
from transfer import limits


def download(page, name):
    with page.expect_download() as started:
        follow(page, name)
    return started.value


def send(page, content, button="Import campaign"):
    file = {"name": "sent.json", "mimeType": "application/json", "buffer": as_bytes(content)}
    page.locator("[type=file]").set_input_files(file)
    tap(page, button)


def at_import_page(venue, **options):
    page = venue.visitor(**options)
    page.goto(links.make_link(None))
    tap(page, "Start hosting")
    follow(page, "Import a campaign")
    return page


def test_a_campaign_is_exported_and_imported_after_a_mistake(venue, table, gm):
    table.player.do("send-line", text="Remember the bridge")
    go(gm, "Settings")
    file = download(gm, "Export campaign")
    assert file.suggested_filename == "the-toll-bridge.campaign.json"
    content = file.path().read_bytes()

    host = at_import_page(venue, device=PHONE)
    send(host, edited(content, "characters[0].level", 0))
    expect(host.get_by_role("alert")).to_contain_text("characters[0].level")
    assert host.evaluate("document.documentElement.scrollWidth") <= 360
    send(host, content)
    expect(toast(host)).to_contain_text("Imported.")
    follow(host, "The Toll Bridge")
    expect(entries(live(host)).last).to_contain_text("Remember the bridge")
    assert table.campaign.key not in host.url


def test_a_long_campaign_shows_its_progress_both_ways(venue, monkeypatch):
    monkeypatch.setattr(limits, "QUICK_ENTRIES", 0)
    content = lengthened(D20, 6_000)
    host = at_import_page(venue)
    send(host, content)
    expect(host.get_by_role("progressbar", name="Progress")).to_be_visible()
    expect(toast(host)).to_contain_text("Imported.", timeout=90_000)

    go(host, "Settings")
    follow(host, "Export campaign")
    expect(host.get_by_text("The file is ready")).to_be_visible(timeout=90_000)
    assert lost(content, json.loads(download(host, "Download").path().read_bytes())) == []


def test_a_player_brings_a_character_and_the_gm_accepts_it(venue, table, ilse):
    ilse.goto(table.player.url("edit-sheet", table.ilse))
    unfold(ilse, "More for Ilse")
    content = download(ilse, "Export Ilse").path().read_bytes()

    there = tables.d20_table("Another Table")
    gm, player = venue.seat(there.gm), venue.seat(there.other, PHONE)
    go(player, "Characters")
    follow(player, "Import a character")
    send(player, b" " * (limits.CHARACTER_BYTES + 1), "Send to the GM")
    expect(player.get_by_role("alert").filter(has_text="limit of 900 KB")).to_be_visible()
    send(player, content, "Send to the GM")
    expect(player.get_by_text("already called Ilse")).to_be_visible()
    player.get_by_label("A new name").fill("Ilse Vane")
    tap(player, "Send to the GM")
    expect(player.get_by_text("Ilse Vane waits for the GM")).to_be_visible()

    expect(queued(gm, "Ben brings Ilse Vane")).to_contain_text("Influence 16")
    assert gm.title().startswith("(1)")
    tap(gm, "Accept Ilse Vane")
    expect(player.locator("#panel-cast")).to_contain_text("Ilse Vane")
    expect(player.locator("#panel-arrivals")).to_be_empty()
