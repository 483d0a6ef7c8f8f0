"""The less usual parts of a d20 check, played from the roll form."""

import re

from playwright.sync_api import expect

from tests.browser.people import (
    aim_at,
    choose,
    follow,
    has_sd,
    latest,
    main_button,
    open_options,
    open_tool,
    panel,
    pick,
    play,
    preview,
    tap,
    tool,
)


def test_a_costly_spell_is_strained_and_its_terms_reset_after_the_roll(table, gm, ilse, dice):
    pick(ilse, "Spell attack")
    choose(ilse, "Toll Captain")
    open_options(ilse)
    choose(ilse, "Advantage")
    ilse.get_by_label("Your ability").select_option("Knowledge")
    ilse.get_by_label("SD cost").fill("3")
    ilse.get_by_label("Modifier", exact=True).fill("+ 1")
    ilse.get_by_label("What it is for").fill("wand")
    expect(preview(ilse)).to_contain_text("+1 wand · against their Agility · strain +1")
    dice.load(4, 13)
    tap(ilse, "Pay 3 SD and roll")
    expect(latest(gm)).to_contain_text(
        "DC 15 (Agility 14, strain +1), only you see this 15 Success"
    )
    has_sd(ilse, table.ilse, 3)

    # The form that remembers her target follows the card, and an open panel would not take it up.
    spell = ilse.locator("template[data-for='action:spell']")
    expect(spell).to_have_attribute("data-opening", re.compile(table.captain.key))
    tap(ilse, "Spell")
    expect(main_button(ilse)).to_have_text("Choose its cost")
    choose(ilse, "0 SD")
    expect(preview(ilse)).not_to_contain_text("strain")
    expect(ilse.get_by_label("Normal")).to_be_checked()
    expect(ilse.get_by_label("Modifier", exact=True)).to_have_value("0")
    dice.load(2)
    tap(ilse, "Roll")
    expect(latest(gm)).to_contain_text("2 +1 Knowledge · DC 14")
    has_sd(ilse, table.ilse, 3)


def test_crafting_takes_no_strain(table, ilse, dice):
    pick(ilse, "Knowledge")
    open_options(ilse)
    ilse.get_by_label("SD cost").fill("5")
    expect(preview(ilse)).to_contain_text("DC 21 (strain +3)")
    choose(ilse, "Crafting (no strain)")
    dice.load(17)
    tap(ilse, "Pay 5 SD and roll")
    expect(latest(ilse)).to_contain_text("DC 18 18 Success")
    has_sd(ilse, table.ilse, 1)


def test_bad_input_is_named_beside_its_field_and_kept(table, ilse):
    pick(ilse, "Strength")
    open_options(ilse)
    ilse.get_by_label("SD cost").fill("7")
    ilse.get_by_label("Modifier", exact=True).fill("lots")
    tap(ilse, "Pay 7 SD and roll")
    expect(ilse.locator(".field-modifier .error")).to_have_text(
        "Use a whole number from −50 to 50."
    )
    expect(ilse.get_by_label("Modifier", exact=True)).to_have_value("lots")
    ilse.get_by_label("Modifier", exact=True).fill("")
    tap(ilse, "Pay 7 SD and roll")
    expect(ilse.locator(".roller .error")).to_have_text("That takes 7 SD, and Ilse has 6.")
    expect(ilse.get_by_label("SD cost")).to_have_value("7")
    has_sd(ilse, table.ilse, 6)


def test_helping_a_friend_is_uncontested(marrow, dice):
    pick(marrow, "Medicine")
    aim_at(marrow, "Ilse")
    expect(preview(marrow)).to_contain_text("DC 12 (Constitution 12)")
    choose(marrow, "Helping them (uncontested)")
    dice.load(11)
    tap(marrow, "Roll")
    expect(latest(marrow)).to_contain_text("Medicine for Ilse")
    expect(latest(marrow)).to_contain_text("DC 14 (uncontested) 14 Success")


def test_a_passive_score_needs_no_roll_until_the_scene_is_stressed(gm, marrow, dice):
    pick(marrow, "Perception")
    expect(preview(marrow)).to_contain_text("No roll needed")
    tap(marrow, "Roll")
    expect(latest(gm)).to_contain_text("Passive 16 against DC 14 No roll needed")

    pick(marrow, "Perception")
    open_tool(gm, "Stress the scene")
    expect(preview(marrow)).to_contain_text("60%")
    dice.load(3)
    tap(marrow, "Roll")
    expect(latest(gm)).to_contain_text("8 Failure")


def test_a_search_for_persuasion_finds_negotiation(marrow):
    tap(marrow, "More…")
    marrow.get_by_label("Search").fill("persuasion")
    expect(marrow.locator("#picks").get_by_role("button")).to_have_count(1)
    marrow.get_by_label("Search").press("Enter")
    expect(panel(marrow)).to_contain_text("Marrow · Negotiation")


def test_a_roll_that_overtakes_its_preview_rolls_what_was_picked(ilse, dice):
    pick(ilse, "Attack")
    choose(ilse, "Toll Captain")
    ilse.route("**/preview/**", lambda route: None)  # previews never come back
    dice.load(16)
    tap(ilse, "Agility")
    tap(ilse, "Roll")
    expect(latest(ilse)).to_contain_text("+1 Agility · DC 17")


def test_spending_restoring_and_reading_the_ledger(table, gm, ilse):
    tap(ilse, "More…")
    tap(ilse, "Spend SD")
    tool(ilse).get_by_label("SD", exact=True).fill("4")
    ilse.get_by_label("On what").fill("a ward")
    tap(tool(ilse), "Spend")
    has_sd(gm, table.ilse, 2)

    tap(gm, "Rest…")
    tool(gm).get_by_label("SD", exact=True).fill("1")
    tap(gm, "Only give SD")
    has_sd(ilse, table.ilse, 3)
    tap(gm, "Rest…")
    tap(gm, "Rest")
    has_sd(ilse, table.ilse, 6)

    gm.locator("#panel-party").get_by_role("link", name="Ilse").click()
    follow(gm, "SD ledger")
    expect(gm.locator("tbody tr")).to_contain_text(["+3 6", "+1 3", "a ward. −4 2", "+6 6"])


def test_a_player_switches_between_their_characters(venue, table, dice):
    table.character(table.player, "Quill", (8, 12, 11, 16, 14, 10))
    page = venue.seat(table.player)
    play(page, "Quill")
    expect(page.get_by_role("link", name="Quill: sheet")).to_be_visible()
    dice.load(20)
    pick(page, "Strength")
    tap(page, "Roll")
    expect(latest(page)).to_contain_text("Quill Strength")
    expect(latest(page)).to_contain_text("DC 22 19 Failure")
