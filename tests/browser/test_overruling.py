from playwright.sync_api import expect

from tests.browser.people import choose, has_sd, latest, overrule, pick, roller, tap, toast, tool
from tests.checks.taps import challenge, lock


def cast_for_two_sd(table, dice, face):
    dice.load(face)
    table.player.do("roll", table.ilse, pick="ability:Agility", sd_cost=2)


def test_a_voided_roll_stays_in_the_feed_and_its_sd_come_back(table, gm, marrow, dice):
    cast_for_two_sd(table, dice, 16)
    has_sd(marrow, table.ilse, 4)
    overrule(gm.locator(".roll"), "Void")
    expect(marrow.locator(".roll")).to_contain_text("Voided by the GM")
    expect(latest(marrow)).to_contain_text("The GM voided Ilse’s Agility. Ilse got 2 SD back.")
    has_sd(marrow, table.ilse, 6)

    overrule(gm.locator(".roll"), "Undo the void")
    expect(marrow.locator(".roll")).not_to_contain_text("Voided")
    has_sd(marrow, table.ilse, 4)


def test_the_blank_dc_of_a_correction_steps_from_the_rolls_own(table, gm, dice):
    cast_for_two_sd(table, dice, 14)
    overrule(gm.locator(".roll"), "Correct")
    tool(gm).locator(".field-dc").get_by_label("One more").click()
    expect(tool(gm).get_by_label("DC, before strain")).to_have_value("18")


def test_a_correction_keeps_dice_and_sd_and_shows_both_versions(table, gm, marrow, dice):
    cast_for_two_sd(table, dice, 14)
    overrule(gm.locator(".roll"), "Correct")
    choose(tool(gm), "Proficient")
    tap(gm, "Correct the roll")
    expect(marrow.locator(".roll .result")).to_have_text(
        ["14 +1 Agility +2 proficient · DC 17 17 Success", "14 +1 Agility · DC 17 15 Failure"]
    )
    has_sd(marrow, table.ilse, 4)


def test_one_button_corrects_every_row_of_a_contest(table, gm, dice):
    first, second = challenge(table)
    dice.load(10, 12)
    lock(table, table.other, first, boost=1)
    lock(table, table.player, second, boost=2)
    overrule(gm.locator(".roll"), "Correct")
    tap(gm, "Correct the roll")
    expect(toast(gm)).to_contain_text("the terms it already has")

    marrows, ilses = tool(gm).get_by_label("Ability score").all()
    marrows.fill("20")
    ilses.fill("many")
    tap(gm, "Correct the roll")
    expect(ilses).to_have_attribute("aria-invalid", "true")
    ilses.fill("16")
    tap(gm, "Correct the roll")
    expect(latest(gm)).to_contain_text("Marrow 18, Ilse 17, Marrow wins.")


def test_the_gm_rolls_for_an_absent_player(gm, marrow, dice):
    tap(gm, "Roll for Ilse")
    pick(gm, "Agility")
    dice.load(16)
    tap(roller(gm), "Roll")
    expect(latest(marrow)).to_contain_text("Ilse Agility rolled by the GM")
