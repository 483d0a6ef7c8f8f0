"""The quieter feed, and whispers."""

from playwright.sync_api import expect

from campaigns import feed
from tests.browser.people import PHONE, latest, live, prompt, say, tap


def lines(page):
    """Those of the feed that can be seen, without their times."""
    found = page.locator("#feed > :visible > :is(p, .written, .gathered)").all_inner_texts()
    return [" ".join(text.split()) for text in found]


def test_routine_notices_gather_alike_however_they_arrived(venue, table, monkeypatch):
    page = venue.seat(table.player, PHONE)
    say(page, "Hello")
    for name in ("Cy", "Dee", "Eli"):
        feed.announce(table.campaign, "Something secret.", audience="secret")
        table.join(name)
    expect(latest(page)).to_contain_text("Eli joined")
    followed = lines(page)
    assert followed[1:] == ["3 more", "Ilse Hello", "Eli joined the table.", "2 more"]

    monkeypatch.setattr("campaigns.feed.PAGE_SIZE", 2)
    page.reload()
    live(page)
    assert lines(page) == ["Eli joined the table.", "1+ more"]
    for shown in (4, 6, 8):
        tap(page, "Show earlier")
        expect(page.locator("#feed > *")).to_have_count(shown)
    assert lines(page) == followed

    tap(page, "2 more")
    table.join("Flo")
    expect(latest(page)).to_contain_text("Flo joined")
    assert [line.split()[0] for line in lines(page)[3:]] == ["Cy", "Dee", "Eli", "Flo", "Fewer"]
    tap(page, "Fewer")
    assert lines(page)[3:] == ["Flo joined the table.", "3 more"]


def test_a_whisper_by_touch_is_answered_in_one_tap(table, gm, marrow):
    line, dock = marrow.get_by_label("Say something"), marrow.locator(".room-line")
    height = dock.bounding_box()["height"]
    for _ in range(30):
        table.player.do("send-line", text="So that the feed scrolls")
    line.fill("I pocket the key")
    tap(marrow, "Dice and whispers")
    tap(marrow, "Whisper to the GM")
    expect(marrow.locator("#reach")).to_have_text("Only to the GM")
    assert dock.bounding_box()["height"] == height
    tap(marrow, "Send")
    expect(marrow.locator("#reach")).to_be_empty()
    expect(latest(gm).locator("p")).to_have_text(["Ben whispers to the GM", "I pocket the key"])
    expect(gm).to_have_title("(1) The Toll Bridge · Checkroom")

    tap(prompt(gm), "Answer")
    expect(gm.locator("#reach")).to_have_text("Only to Ben (Marrow)")
    gm.keyboard.type("Nobody saw")
    gm.keyboard.press("Enter")
    expect(prompt(gm)).to_have_count(0)
    expect(latest(gm)).to_be_in_viewport(ratio=1)
    expect(prompt(marrow)).to_contain_text("Nobody saw")
    expect(latest(marrow)).to_be_hidden()
    tap(prompt(marrow), "Seen")
    expect(prompt(marrow)).to_have_count(0)
    expect(latest(marrow).get_by_text("Nobody saw")).to_be_in_viewport()

    table.join("Ben Lee")
    expect(gm.locator("#panel-recipients button")).to_have_count(3)
    for typed, reach in (
        ("/w Be", "Whisper to whom?"),
        ("/w ben lee hi", "That name fits more than one player"),
        ("/W ILSE: hi", "Only to Ana (Ilse)"),
    ):
        gm.get_by_label("Say something").fill(typed)
        expect(gm.locator("#reach")).to_have_text(reach)
    tap(gm, "Answer Ben")
    expect(gm.get_by_label("Say something")).to_have_value('/w "Ben" hi')
