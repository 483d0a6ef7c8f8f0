"""The turn order, by touch and by keyboard."""

from playwright.sync_api import expect

from tests.browser.people import PHONE, choose, ready, tap, tool
from tests.browser.test_access import violations

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}


def strip(page):
    return page.locator("#panel-turn")


def test_a_gm_on_a_phone_arranges_a_fight_by_hand_and_by_keyboard(venue, roll_under):
    roll_under.npc("Guard")
    gm, ilse = venue.seat(roll_under.gm, PHONE), venue.seat(roll_under.player)
    places = tool(gm).locator("ol b")
    tap(gm, "Turn order")
    choose(tool(gm), "Dexterity")
    expect(tool(gm).get_by_label("Guard’s Dexterity")).to_be_visible()
    choose(tool(gm), "By hand")
    expect(tool(gm).get_by_label("Guard’s Dexterity")).to_have_count(0)
    tap(tool(gm), "Start the fight")

    up = tool(gm).get_by_role("button", name="Move Guard up")
    for place in (2, 1, 0):
        ready(up)
        if place == 2:
            up.focus()
        gm.keyboard.press("Enter")
        expect(places.nth(place)).to_have_text("Guard")
    tap(tool(gm), "Take Marrow out of the order")
    expect(places).to_have_text(["Guard", "Ilse", "Toll Captain"])
    assert violations(gm, WCAG) == []
    tap(tool(gm), "Begin the turns")

    expect(strip(ilse)).to_contain_text("Guard then you, Toll Captain")
    tap(strip(gm), "Next")
    ready(strip(ilse).get_by_role("button", name="End turn")).press("Enter")
    expect(strip(gm).locator("b")).to_have_text("Toll Captain")
    tap(gm, "Turn order")
    tap(tool(gm), "End the fight")
    expect(strip(ilse)).to_be_hidden()
    expect(ilse.locator("#panel-party")).to_contain_text("Marrow")
