from playwright.sync_api import expect

from tests.browser.link import Link
from tests.browser.people import (
    choose,
    has_sd,
    latest,
    panel,
    pick,
    preview,
    prompt,
    queued,
    ready,
    roller,
    tap,
    tool,
)


def tab_to(page, control):
    expect(control).to_be_visible()
    for _ in range(80):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key never reached {control}")


def by_keys(page, name):
    tab_to(page, ready(page.get_by_role("button", name=name, exact=True)))
    page.keyboard.press("Enter")


def test_a_social_check_and_its_voiding_by_keyboard_alone(gm, ilse, dice):
    by_keys(ilse, "Negotiation +5")
    tab_to(ilse, ilse.get_by_role("checkbox", name="Toll Captain"))
    ilse.keyboard.press("Space")
    by_keys(ilse, "Ask the GM")

    ready(queued(gm).get_by_role("button", name="2 SD"))
    gm.keyboard.press("Alt+2")
    ready(prompt(ilse, "The GM asks 2 SD").get_by_role("button", name="Pay"))
    dice.load(10)
    ilse.keyboard.press("Alt+w")
    ilse.keyboard.press("Enter")
    expect(latest(gm)).to_contain_text("15 Success")

    tab_to(gm, gm.get_by_label("Overrule"))
    gm.keyboard.press("Enter")
    by_keys(gm, "Void")
    expect(latest(ilse)).to_contain_text("Ilse got 2 SD back")


def test_shortcuts_pick_roll_and_roll_again(ilse, dice):
    dice.load(4, 5)
    ilse.keyboard.press("Alt+2")
    ilse.keyboard.press("Alt+r")
    expect(latest(ilse)).to_contain_text("4 +1 Agility")
    ready(ilse.get_by_role("button", name="Roll Agility again"))
    ilse.keyboard.press("Alt+4")
    expect(preview(ilse)).to_contain_text("Knowledge")
    ilse.keyboard.press("Alt+a")
    expect(latest(ilse)).to_contain_text("5 +1 Agility")


def test_stray_typing_goes_to_the_chat_line_and_neither_rolls_nor_prices(table, gm, ilse):
    table.player.do("roll", table.ilse, pick=table.pick("Negotiation"), target=table.captain)
    expect(queued(gm)).to_be_visible()
    tap(ilse, "Agility")
    for page, words in ((ilse, "argh, rats"), (gm, "2 more?")):
        page.keyboard.type(words)
        page.keyboard.press("Enter")
        expect(latest(ilse)).to_contain_text(words)
    expect(ilse.locator(".entry.roll")).to_have_count(0)
    expect(prompt(ilse)).to_contain_text("Waiting for the GM")


def test_a_number_typed_for_a_tool_replaces_its_default_however_early(table, ilse):
    spend = roller(ilse).get_by_role("button", name="Spend")
    with Link(ilse).holding_replies("**/spend/*") as held:
        spend.click()
        held.wait()
        ilse.keyboard.type("2\n")
    has_sd(ilse, table.ilse, 4)
    expect(tool(ilse)).to_be_hidden()
    spend.click()
    expect(tool(ilse).get_by_role("heading")).to_be_focused()
    ilse.keyboard.type("3")
    expect(ilse.locator(":focus")).to_have_value("3")


def test_escape_keeps_shut_a_tool_that_is_on_its_way(ilse):
    with Link(ilse).holding_replies("**/spend/*") as held:
        roller(ilse).get_by_role("button", name="Spend").click()
        held.wait()
        ilse.keyboard.press("Escape")
    expect(ilse.locator(".htmx-request")).to_have_count(0)
    expect(tool(ilse)).to_be_hidden()


def test_shortcuts_can_be_switched_off(ilse):
    tap(ilse, "Options")
    choose(ilse, "Switch off keyboard shortcuts")
    tap(ilse, "Done")
    ilse.keyboard.press("Alt+2")
    expect(panel(ilse)).to_be_hidden()


def test_a_tool_takes_the_focus_and_gives_it_back(gm):
    by_keys(gm, "Call for a roll")
    expect(tool(gm).get_by_role("heading")).to_be_focused()
    gm.keyboard.press("Escape")
    expect(tool(gm)).to_be_hidden()
    expect(gm.get_by_role("button", name="Call for a roll")).to_be_focused()


def test_a_name_typed_after_someone_else_is_their_name(gm, ilse):
    pick(ilse, "Attack")
    by_keys(ilse, "Others…")
    ilse.get_by_label("Someone else…").focus()
    ilse.keyboard.press("Space")
    ilse.keyboard.type("the ferryman")
    expect(ilse.get_by_label("Who?")).to_have_value("the ferryman")
    ready(ilse.get_by_role("button", name="Ask the GM"))
    ilse.keyboard.press("Enter")
    expect(queued(gm)).to_contain_text(["Attack against the ferryman"])
