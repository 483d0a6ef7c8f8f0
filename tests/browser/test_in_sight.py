"""On a phone, what a tap brings up is in sight, and so is the field being typed in."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, queued, tap, tool, unfold
from tests.checks.taps import ask


@pytest.mark.parametrize("requests", [1, 3])
def test_the_gms_more_opens_where_it_can_be_read(venue, table, requests):
    ask(table)
    for name in ("Wren", "Quill")[: requests - 1]:
        other = table.character(table.other, name, [10] * 6)
        table.other.do("roll", other, pick=table.pick("Negotiation"), target=table.captain)
    gm = venue.seat(table.gm, PHONE)
    card = queued(gm, "Ilse")
    unfold(card, "difficulty")
    for part in (card.locator(".more > summary"), card.locator(".more .field").first):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(card.get_by_role("button", name="Free")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("text", ["1d20+5 steal the key from the sleeping guard", "@gm I take it"])
def test_a_held_back_line_leaves_its_field_above_the_keyboard(table, marrow, dice, text):
    dice.load(16)
    table.other.do("roll", table.marrow, pick="ability:Agility")
    field = marrow.get_by_label("Say something")
    field.fill(text)
    marrow.set_viewport_size({"width": 360, "height": 260})
    field.press("Enter")
    expect(marrow.locator("#line .error")).to_be_visible()
    for part in (field, marrow.locator("#line .error button").last):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_tools_save_bar_leaves_the_focused_field_in_sight(venue, table):
    page = venue.seat(table.other, PHONE)
    page.goto(venue.server.url + table.other.url("edit-sheet", table.marrow))
    tap(page, "New move")
    tool(page).get_by_label("Check", exact=True).select_option(label="A formula against a goal")
    tool(page).get_by_label("Goal", exact=True).fill("15")
    page.keyboard.press("Tab")
    effect = tool(page).get_by_label("Effect", exact=True)
    expect(effect).to_be_focused()
    field, bar = effect.bounding_box(), tool(page).locator(".save").bounding_box()
    assert field["y"] + field["height"] <= bar["y"]
