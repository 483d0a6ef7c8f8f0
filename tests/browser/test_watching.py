"""A friend watches, and a stream shows the rolls."""

import re

from playwright.sync_api import expect

from tests.browser.link import Wire
from tests.browser.people import PHONE, entries, go, latest, live, tap
from tests.secrets.moves import roll
from tests.turns import fights


def test_a_watcher_and_a_stream_follow_the_table_until_the_link_ends(venue, table, gm, dice):
    dice.always(4)
    go(gm, "Invite")
    tap(gm, "Make a watch link")
    watcher = venue.visitor(PHONE)
    watcher.goto(gm.get_by_label("Watch link", exact=True).input_value())
    live(watcher)
    stream = venue.visitor({"viewport": {"width": 480, "height": 600}})
    stream.goto(gm.get_by_label("Stream link").input_value())
    Wire(stream).cut()

    fights.start(table, table.ilse, table.captain, table.marrow)
    for ability in ("Strength", "Agility", "Constitution", "Knowledge"):
        roll(table, table.player, table.ilse, ability)
    roll(table, table.other, table.marrow, "Wisdom", audience="private")
    table.other.do("send-line", text="Well met")
    roll(table, table.gm, table.captain, "Influence")
    for page in (watcher, stream):
        expect(latest(page)).to_contain_text("Influence")
        expect(page.get_by_role("log")).not_to_contain_text("Wisdom")
        expect(page.locator("#panel-turn")).to_be_in_viewport()
        expect(page.locator("#panel-turn")).to_contain_text("Round 1")
    expect(entries(stream).filter(visible=True)).to_contain_text(
        ["Agility", "Constitution", "Knowledge", "Influence"]
    )
    expect(entries(stream).filter(visible=True)).to_have_count(4)
    expect(stream.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    tap(watcher, "Party")
    expect(watcher.locator("#side [aria-current]")).to_contain_text("Ilse")

    tap(gm, "End the watch link")
    for page in (watcher, stream):
        expect(page.locator("h1")).to_have_text(re.compile("^This watch link has ended"))
