"""What is rolled is what was chosen, with no round trip, whatever is redrawn meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.browser.link import Link, until
from tests.browser.people import (
    DESKTOP,
    PHONE,
    aim_at,
    choose,
    latest,
    live,
    open_options,
    pick,
    play,
    preview,
    prompt,
    roll_for,
    roller,
    say,
    tap,
    toast,
    tool,
)
from tests.checks import taps

DRAWINGS = "**/{controls,preview}/**"


@pytest.fixture
def quill(table):
    """The player's second character, whose rolls are private."""
    made = table.character(table.player, "Quill", (8, 12, 11, 16, 14, 10))
    table.player.do("choose-audience", roller=made, audience="private")
    table.player.do("choose-character", character=table.ilse)
    return made


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_character_and_a_pick_show_and_roll_with_no_round_trip(venue, table, quill, dice, device):
    page = venue.seat(table.player, device)
    dice.load(11)
    with Link(page).holding_requests(DRAWINGS):
        play(page, "Quill")
        tap(page, "Knowledge")
        expect(preview(page)).to_have_text("d20 +3 Knowledge · DC 14 50% 1/2")
        expect(page.locator("[data-stale]")).to_have_count(0)
        tap(page, "Roll privately")
        expect(latest(page)).to_contain_text("Quill Knowledge private")


def test_a_chip_shows_its_fields_with_no_round_trip_and_a_figure_that_waits_is_dimmed(ilse):
    with Link(ilse).holding_requests(DRAWINGS):
        pick(ilse, "Negotiation")
        expect(ilse.get_by_label("Intent")).to_be_visible()
        choose(ilse, "Toll Captain")
        expect(ilse.get_by_role("button", name="Ask the GM")).to_be_enabled()
        expect(preview(ilse).locator(".preview")).to_have_css("opacity", "0.45")
    expect(preview(ilse)).to_contain_text("against their Influence")
    expect(preview(ilse).locator(".preview")).to_have_css("opacity", "1")


def test_a_redraw_puts_back_no_old_target(venue, table, dice):
    dice.always(10)
    table.npc("Smuggler", (10,) * 6)
    taps.roll(table, table.player, table.ilse, "attack", ability="Agility", target=table.captain)
    page = venue.seat(table.player)
    with Link(page).holding_replies("**/controls/**") as held:
        table.npc("Ferryman")
        held.wait()
        pick(page, "Negotiation")
        expect(page.get_by_role("checkbox", name="Toll Captain")).to_be_checked()
        choose(page, "Smuggler")
    expect(page.get_by_role("checkbox", name="Ferryman")).to_be_visible()
    tap(page, "Just talk · free")
    expect(latest(page)).to_contain_text("Negotiation against Smuggler just talk")


def test_a_contest_keeps_the_chosen_discipline_when_the_list_changes(table, marrow):
    taps.challenge(table)
    brute_force = table.pick("Brute force")
    prompt(marrow).get_by_label("Roll with").select_option(brute_force)
    table.gm.do("new-skill", name="Acrobatics", ability="Agility", aim="U")
    expect(prompt(marrow).locator("option", has_text="Acrobatics")).to_have_count(1)
    expect(prompt(marrow).get_by_label("Roll with")).to_have_value(brute_force)

    table.gm.do("remove-skill", table.skill("Brute force"))
    expect(prompt(marrow).locator("option[data-gone]")).to_have_count(1)
    tap(marrow, "Lock in")
    expect(prompt(marrow).locator(".error")).to_contain_text("removed")


def test_enter_in_the_fold_moves_on_rather_than_rolling(gm, ilse):
    pick(ilse, "Strength")
    open_options(ilse)
    ilse.get_by_label("Modifier", exact=True).fill("2")
    ilse.keyboard.press("Enter")
    expect(ilse.get_by_label("What it is for")).to_be_focused()
    for _ in range(3):
        ilse.keyboard.press("Enter")
    say(ilse, "Not yet.")
    expect(latest(gm)).to_contain_text("Not yet.")
    expect(gm.locator(".entry.roll")).to_have_count(0)


def test_the_character_and_its_privacy_open_again_in_a_browser_with_no_storage(
    venue, table, quill, dice
):
    page = venue.seat(table.player)
    play(page, "Quill")
    pick(page, "Strength")
    with page.expect_response("**/audience/"):
        roll_for(page, "Blind")
    dice.load(4)
    later = venue.seat(table.player)
    say(later, "1d8")
    expect(latest(later)).to_contain_text("Quill 1d8 blind")


def test_a_choice_that_the_server_never_heard_holds_through_a_reload(table, ilse, dice):
    dice.load(4)
    pick(ilse, "Strength")
    with Link(ilse).losing_requests("**/audience/"):
        roll_for(ilse, "Private")
        ilse.reload()
        say(live(ilse), "1d8")
    expect(latest(ilse)).to_contain_text("Ilse 1d8 private")
    ilse.reload()
    until(ilse, lambda: taps.fresh(table.player.seat).audience_of(table.ilse.key) == "private")


def test_spending_is_as_private_as_the_rolls(table, ilse, marrow):
    pick(ilse, "Strength")
    roll_for(ilse, "Private")
    tap(ilse, "More…")
    tap(ilse, "Spend SD")
    ilse.get_by_label("On what").fill("hemlock")
    tap(tool(ilse), "Spend")
    expect(latest(ilse)).to_contain_text("private")
    expect(toast(ilse)).to_be_empty()
    expect(marrow.locator(f"#party-{table.ilse.key} .pool")).to_contain_text("6/6")
    assert "hemlock" not in marrow.content() + table.other.sees("ledger", table.ilse)


def test_an_npc_s_button_says_that_it_starts_a_contest(gm):
    tap(gm, "Roll for Toll Captain")
    pick(gm, "Strength")
    choose(roller(gm), "Contest")
    aim_at(gm, "Ilse")
    expect(roller(gm).locator("#roll-go .primary")).to_have_text("Challenge")
