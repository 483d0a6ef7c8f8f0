import re

from playwright.sync_api import expect

from tests.browser.people import (
    aim_at,
    choose,
    latest,
    pick,
    press,
    preview,
    roller,
    tap,
    tool,
)


def scene(page):
    return page.locator("#panel-npcs")


def test_an_npc_s_blank_score_is_asked_for_once_and_its_roll_repeats(gm, ilse, dice):
    gm.get_by_label("New NPC").fill("Smuggler")
    gm.get_by_label("New NPC").press("Enter")
    tap(gm, "Roll for Smuggler")
    pick(gm, "Agility")
    gm.get_by_label("Their score").fill("14")
    dice.load(14)
    tap(roller(gm), "Roll")
    expect(latest(ilse).locator(".result")).to_have_text("16 Success")
    tap(tool(gm), "Close")
    expect(scene(gm)).to_contain_text("Smuggler Roll ⋯ Agi 14")
    dice.load(3)
    tap(gm, "Again for Smuggler")
    expect(latest(ilse).locator(".result")).to_have_text("5 Failure")


def test_duplicating_staging_and_opening_a_sheet(table, gm, ilse):
    row = gm.locator(f"#npc-{table.captain.key}")
    tap(row, "More for Toll Captain")
    tap(row, "Duplicate")
    expect(scene(ilse).get_by_role("listitem")).to_have_text(["Toll Captain", "Toll Captain 2"])
    tap(row, "More for Toll Captain")
    tap(row, "Take off stage")
    expect(scene(ilse).get_by_role("listitem")).to_have_text(["Toll Captain 2"])
    gm.get_by_label("New NPC").fill("toll")
    expect(gm.locator("#found li").first).to_be_in_viewport()
    tap(gm, "Bring on Toll Captain")
    tap(row, "More for Toll Captain")
    tap(row, "Open sheet to players")

    pick(ilse, "Attack")
    choose(ilse, "Toll Captain")
    expect(preview(ilse)).to_contain_text("DC 14 (Agility 14)")
    scene(ilse).get_by_role("link", name="Toll Captain").click()
    expect(ilse.locator("main")).to_contain_text(re.compile(r"Wis\w*\s*15"))
    expect(ilse.get_by_role("link", name="Edit")).to_have_count(0)


def test_a_one_off_roll_from_typed_numbers(gm, ilse, dice):
    tap(gm, "One-off roll")
    tool(gm).get_by_label("Who", exact=True).fill("A guard")
    gm.get_by_label("Ability score").fill("14")
    gm.get_by_label("DC, before strain").fill("13")
    dice.load(11)
    tap(tool(gm), "Roll")
    expect(latest(ilse)).to_contain_text("A guard Check")
    expect(latest(ilse).locator(".result")).to_have_text("13 Success")
    expect(gm.get_by_label("Ability score")).to_have_value("14")


def test_a_roll_whose_target_has_left_is_not_made_against_the_world(table, ilse):
    pick(ilse, "Strength")
    aim_at(ilse, "Toll Captain")
    table.gm.do("off-stage", table.captain)
    expect(roller(ilse).locator("[data-gone]").get_by_label("Toll Captain")).to_be_checked()
    tap(ilse, "Roll")
    expect(ilse.get_by_role("alert")).to_contain_text("no longer in the scene")
    press(roller(ilse).get_by_label("Toll Captain"))
    expect(preview(ilse)).to_contain_text("DC 20")
