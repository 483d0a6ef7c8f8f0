"""A move by formula, from its form to its card, and a saving throw that the GM calls for."""

from playwright.sync_api import expect

from tests.browser.people import (
    aim_at,
    main_button,
    open_options,
    pick,
    preview,
    prompt,
    roller,
    say,
    tap,
    tool,
)
from tests.browser.test_access import EVERY_RULE, violations
from tests.browser.test_moves import newest_card
from tests.checks.moves.fights import give_numbers


def test_a_move_by_formula_is_made_and_rolled_on_a_phone(venue, table, gm, marrow, dice):
    give_numbers(table, table.marrow, THAC0=18, Breath=17)
    give_numbers(table, table.captain, AC=4)
    table.gm.do("open-sheet", table.captain)
    tap(marrow, "More…")
    tap(marrow, "Moves…")
    tap(marrow, "New move")
    form = tool(marrow)
    expect(form.get_by_label("Goal")).to_be_hidden()
    form.get_by_label("Name").fill("Longsword")
    form.get_by_label("Check").select_option("formula")
    expect(form.get_by_label("SD cost")).to_be_hidden()
    form.get_by_label("Roll", exact=True).fill("1d20 + 1")
    form.get_by_label("Goal").fill("@THAC0 − @target.AC")
    form.get_by_label("Effect", exact=True).fill("1d8 + @Strength.mod")
    assert violations(marrow, EVERY_RULE) == []
    tap(form, "Save the move")

    pick(marrow, "Longsword")
    expect(main_button(marrow)).to_have_text("Choose a target")
    aim_at(marrow, "Toll Captain")
    expect(preview(marrow)).to_contain_text("14 or more 1d8 + 3 (Strength modifier) damage 40%")
    [armour] = table.campaign.characters.get(is_npc=True).counters
    table.gm.do("change-counter", table.captain, counter=armour.key, amount="+1")
    expect(preview(marrow)).to_contain_text("45%")
    open_options(marrow)
    expect(roller(marrow).locator("#roll-options input:visible")).to_have_count(0)
    dice.load(12, 4)
    tap(marrow, "Roll")
    expect(newest_card(marrow).locator(".verdict")).to_have_text("Hit")

    tap(gm, "Call for a roll")
    tool(gm).get_by_label("Check", exact=True).select_option("formula")
    expect(tool(gm).get_by_label("Set the DC")).to_be_hidden()
    tool(gm).get_by_label("Formula and goal").fill("1d20 >= @Breath")
    tap(gm, "Call it")
    dice.load(9)
    tap(prompt(marrow), "Roll Breath")
    expect(newest_card(marrow)).to_contain_text("needs 17 (Breath) or more 9 Failure")
    dice.always(3)
    say(marrow, "3x 4d6kh3")
    expect(newest_card(marrow).locator(".total")).to_have_text(["9"] * 3)
