from playwright.sync_api import expect

from checks.moves.move import moves_of
from tests.browser.people import (
    PHONE,
    aim_at,
    live,
    open_options,
    pick,
    tap,
    tool,
)
from tests.checks.taps import fresh


def test_a_new_move_outlives_a_reload_and_is_forgotten_once_saved(venue, table):
    page = venue.seat(table.other, PHONE)
    page.goto(venue.server.url + table.other.url("edit-sheet", table.marrow))
    tap(page, "New move")
    tool(page).get_by_label("Name").fill("Maul")
    tool(page).get_by_label("Check", exact=True).select_option("action:attack")
    tool(page).get_by_label("Effect", exact=True).fill("1d12")

    page.reload()
    tap(page, "New move")
    expect(tool(page).get_by_label("Name")).to_have_value("Maul")
    expect(tool(page).get_by_text("Not saved yet")).to_be_visible()
    tap(tool(page), "Save the move")
    expect(page.locator(".moves")).to_contain_text("Attack, with Strength · 1d12 damage")

    tap(page, "New move")
    expect(tool(page).get_by_label("Name")).to_have_value("")
    expect(tool(page).get_by_text("Not saved yet")).to_be_hidden()


def test_what_the_roll_form_brings_is_no_draft_and_is_saved_with_one(table, gm):
    def save_as_a_move():
        tap(gm, "Roll for Toll Captain")
        pick(gm, "Attack")
        aim_at(gm, "Marrow")
        open_options(gm)
        tap(gm, "Save as a move")
        expect(tool(gm).get_by_label("Check", exact=True)).to_have_value("action:attack")

    save_as_a_move()
    expect(gm.locator("#tool.htmx-settling")).to_have_count(0)
    expect(tool(gm).get_by_text("Not saved yet")).to_be_hidden()
    tool(gm).get_by_label("Name").fill("Halberd")
    gm.reload()
    live(gm)
    save_as_a_move()
    expect(tool(gm).get_by_label("Name")).to_have_value("Halberd")
    tap(tool(gm), "Save the move")
    expect(gm.get_by_role("button", name="Toll Captain: Halberd → Marrow")).to_be_visible()
    assert moves_of(fresh(table.captain))[0].targets == (table.marrow.key,)
