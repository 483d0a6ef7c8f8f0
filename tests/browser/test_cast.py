"""A cast comes in from a spreadsheet, and the GM manages it on its own page."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.people import PHONE, choose, follow, go, latest, pick, roller, tap, toast, tool
from tests.cast.bringing import ROSTER, bring_in, npcs, scenes_of
from tests.cast.workbooks import xlsx


def paste(field, text):
    field.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    field.evaluate("(_, text) => navigator.clipboard.writeText(text)", text)
    field.press("ControlOrMeta+V")


def is_sound(page):
    assert page.evaluate("document.documentElement.scrollWidth <= screen.width")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_a_cast_of_20_takes_two_taps_by_paste_and_four_by_file(table, gm):
    gm.get_by_label("New NPC").click()
    rows = "Name\tSTR\n" + "".join(f"Bandit {number}\t12\n" for number in range(1, 21))
    paste(gm.get_by_label("New NPC"), rows)
    tap(gm, "Add 20 NPCs")
    expect(toast(gm)).to_have_text("Added 20 NPCs.")

    go(gm, "Characters")
    follow(gm, "Bring in a cast")
    book = xlsx([["Monster", "Qty", "HP"], ["Wolf", 20, "11 (2d8+2)"]])
    file = {"name": "cast.xlsx", "mimeType": "application/zip", "buffer": book}
    gm.get_by_label("Or choose a file").set_input_files(file)
    gm.wait_for_url("**/import/*/")
    tap(gm, "Add 20 NPCs")
    expect(gm.locator("#cast")).to_contain_text("41 NPCs")


def test_on_a_phone_the_preview_follows_what_the_gm_changes(venue, roll_under):
    gm = venue.seat(roll_under.gm, PHONE)
    gm.goto(roll_under.gm.url("read-roster"))
    paste(gm.get_by_label("Paste rows"), ROSTER)
    expect(gm.get_by_label("Troll")).to_be_disabled()
    is_sound(gm)
    gm.get_by_label("Ferryman").uncheck()
    expect(gm.get_by_role("button", name="Add 2 NPCs, update 1")).to_be_visible()
    gm.get_by_label("Read STR as").select_option(label="Leave out")
    expect(gm.get_by_label("Troll")).to_be_checked()
    tap(gm, "Add them to the note")
    expect(gm.get_by_role("columnheader", name="to the note")).to_have_count(2)
    roll_under.npc("Guard")  # in another tab
    tap(gm, "Add 2 NPCs, update 2")
    expect(toast(gm)).to_have_text("Added 2 NPCs, updated 2.")
    assert list(npcs(roll_under)) == ["Toll Captain", "Guard", "Guard 2", "Troll"]
    assert npcs(roll_under)["Troll"].gm_note == "STR: +4\nAlignment: chaotic"


def test_on_a_phone_several_are_found_staged_cast_and_removed(venue, table, dice):
    bring_in(table, ROSTER)
    gm = venue.seat(table.gm, PHONE)
    go(gm, "Characters")
    cast, search = gm.locator("#cast"), gm.get_by_label("Search the cast")
    choose(cast, "Ferryman")
    search.fill("guard")
    expect(cast).to_contain_text("2 of 4 NPCs")
    tap(cast, "Tick these 3")
    is_sound(gm)
    cast.get_by_label("Scene", exact=True).fill("Cellar")
    tap(cast, "Add to the scene")
    expect(cast.get_by_role("listitem")).to_have_count(2)
    assert scenes_of(table, "Ferryman") == ["Ferry", "Cellar"]

    choose(cast, "Guard")
    tap(cast, "Put on stage")
    expect(cast.get_by_role("listitem").first).to_contain_text("on stage")
    choose(cast, "Guard 2")
    tap(cast, "Remove")
    expect(cast).to_contain_text("1 of 3 NPCs")

    search.fill("ferry")
    tap(cast, "More for Ferryman")
    tap(tool(gm), "Duplicate")
    expect(cast).to_contain_text("Ferryman 2")
    follow(gm, "Roll for Ferryman", exact=True)
    pick(gm, "Agility")
    dice.load(14)
    tap(roller(gm), "Roll in secret")
    expect(latest(gm)).to_contain_text("Ferryman")


def test_a_long_note_leaves_its_row_and_buttons_on_the_phone(venue, table):
    bring_in(table, "Name,Notes\nFerryman," + "Knows the ford. " * 10)
    gm = venue.seat(table.gm, PHONE)
    go(gm, "Characters")
    row, card = gm.locator(".cast-rows > li", has_text="Ferryman"), gm.locator("#cast")
    assert row.bounding_box()["width"] <= card.bounding_box()["width"]
    tap(row, "More for Ferryman")
    tap(tool(gm), "Call a roll against them")
    expect(tool(gm).get_by_label("Against").locator(":checked")).to_contain_text("Ferryman")


def test_on_a_phone_cells_are_mended_in_the_preview(venue, table):
    gm = venue.seat(table.gm, PHONE)
    gm.goto(table.gm.url("read-roster"))
    paste(gm.get_by_label("Paste rows"), ROSTER)
    strength = gm.locator("#row-5").get_by_label("STR")
    strength.fill("1")
    expect(gm.get_by_label("Troll")).to_be_checked()
    strength.press("8")
    expect(gm.locator("#row-5")).to_contain_text(re.compile(r"Troll\s*18"))
    gm.locator("#row-4 .mend").click()
    gm.locator("#row-4").get_by_label("Name").fill("Boatman")
    is_sound(gm)
    tap(gm, "Add 4 NPCs, update 1")
    expect(toast(gm)).to_have_text("Added 4 NPCs, updated 1.")
    assert list(npcs(table))[-2:] == ["Boatman", "Troll"]
    assert npcs(table)["Troll"].scores["Strength"] == 18


def test_only_the_casts_own_csv_may_be_over_2_mb(table, gm):
    bring_in(table, "Name,Qty\nImp,100\nOrc,10")
    table.campaign.characters.update(gm_note="🎲" * 5000)
    own = table.gm.page("cast-csv").getvalue()
    gm.goto(table.gm.url("read-roster"))
    field, file = gm.get_by_label("Or choose a file"), {"name": "a.csv", "mimeType": "text/csv"}
    field.set_input_files(file | {"buffer": own.replace(b'"', b"")})
    expect(gm.get_by_role("alert").filter(has_text="over the limit of 2 MB")).to_be_visible()
    field.set_input_files(file | {"buffer": own})
    gm.wait_for_url("**/import/*/")
    expect(gm.get_by_role("button", name="Change nothing")).to_be_visible()


def test_a_move_is_saved_for_all_like_npcs(venue, table):
    table.gm.do("make-npc", name="Pirate x3")
    gm = venue.seat(table.gm, PHONE)
    gm.goto(table.gm.url("edit-sheet", npcs(table)["Pirate"]))
    for name, button in (("Hook", "Save for all like them"), ("Knife", "Save the move")):
        tap(gm, "New move")
        tool(gm).get_by_label("Name", exact=True).fill(name)
        tool(gm).get_by_label("Effect", exact=True).fill("1d6")
        gm.screenshot(path="/tmp/cast_b.png")
        tap(tool(gm), button)
        expect(gm.get_by_role("button", name=f"Edit {name}")).to_be_visible()
    is_sound(gm)
    gm.screenshot(path="/tmp/cast_c.png")
    tap(gm, "Give to all like them: Knife")
    expect(gm.get_by_role("button", name="Give to all")).to_have_count(0)
    assert [move["name"] for move in npcs(table)["Pirate 3"].stored_moves] == ["Hook", "Knife"]


def test_enter_only_searches_while_someone_is_offered(table, gm):
    table.npc("Smith", off_stage=True)
    field = gm.get_by_label("New NPC")
    field.fill("Smit")
    field.press("Enter")
    expect(gm.get_by_role("button", name="Bring on Smith")).to_be_visible()
    expect(gm.locator("#new-npc")).to_contain_text("Did you mean Smith?")
    tap(gm.locator("#new-npc"), "Add")
    expect(gm.locator("#panel-npcs")).to_contain_text("Smit")
    assert list(npcs(table)) == ["Toll Captain", "Smith", "Smit"]
