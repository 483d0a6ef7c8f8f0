"""Counters and conditions, kept by touch."""

from playwright.sync_api import expect

from tests.browser.link import Link
from tests.browser.people import (
    aim_at,
    centre,
    choose,
    latest,
    pick,
    preview,
    ready,
    roller,
    tap,
    time_stopped,
    tool,
    unfold,
)
from tests.checks.taps import fresh


def test_a_phone_keeps_its_hit_points_with_no_minus_key(table, gm, marrow):
    dock, row = roller(marrow).locator(".roller-who"), gm.locator(f"#party-{table.marrow.key}")
    table.gm.do("add-counter", table.marrow, name="HP", maximum=14)
    for name in ("Shaken", "Blessed", "Slowed"):
        table.gm.do("add-condition", table.marrow, name=name)
    expect(dock).to_contain_text("Slowed")
    for part in dock.locator(".count, .condition").all():
        expect(part).to_be_in_viewport(ratio=0.99)

    dock.get_by_role("button", name="HP 14/14").tap()
    tool(marrow).get_by_label("Change HP").fill("7")
    row.get_by_role("button", name="HP 14/14").click()
    tool(gm).get_by_label("Change HP").fill("abc")
    tap(tool(gm), "Set HP")
    expect(tool(gm)).to_contain_text("“abc” is not a whole number")
    tool(gm).get_by_label("Change HP").fill("-3")
    ready(tool(gm).get_by_role("button", name="Set HP"))
    tool(gm).get_by_label("Change HP").press("Enter")
    expect(tool(marrow)).to_contain_text("11/14")
    tap(tool(marrow), "Take from HP")
    expect(tool(gm)).to_contain_text("4/14")
    tap(tool(marrow), "Add to HP")
    expect(tool(marrow)).to_contain_text("5/14")
    tap(tool(marrow), "Close")
    expect(dock).to_contain_text("5/14")


def test_quick_steps_each_count_and_a_typed_amount_counts_once(table, marrow):
    table.gm.do("add-counter", table.marrow, name="HP", maximum=14)
    marrow.get_by_role("button", name="HP 14/14").tap()
    add, take = (
        centre(ready(tool(marrow).get_by_role("button", name=name)))
        for name in ("Add to HP", "Take from HP")
    )
    with time_stopped(marrow):
        marrow.clock.run_for(500)
        for place in (add, take, take, take, take, add):
            marrow.touchscreen.tap(*place)
    expect(tool(marrow)).to_contain_text("11/14")

    expect(marrow.locator("[aria-busy=true]")).to_have_count(0)
    tool(marrow).get_by_label("Change HP").fill("5")
    with time_stopped(marrow):
        marrow.touchscreen.tap(*take)
        expect(tool(marrow).get_by_label("Change HP")).to_be_empty()
        marrow.touchscreen.tap(*take)
        assert marrow.locator("[aria-busy=true]").count() == 0
    expect(tool(marrow)).to_contain_text("6/14")


def test_what_is_typed_for_a_counter_is_never_chat_however_early(table, gm):
    table.gm.do("add-counter", table.marrow, name="HP", maximum=14)
    counter = gm.locator(f"#party-{table.marrow.key} .first-counter")
    with Link(gm).holding_replies("**/vitals/") as held:
        counter.click()
        held.wait()
        gm.keyboard.type("-1")
    expect(tool(gm).get_by_label("Change HP")).to_be_focused()
    gm.keyboard.type("0")
    ready(tool(gm).get_by_role("button", name="Set HP"))
    gm.keyboard.press("Enter")
    expect(counter).to_contain_text("4/14")

    tap(tool(gm), "Close")
    counter.click()
    expect(tool(gm).get_by_role("heading", name="Marrow")).to_be_focused()
    gm.keyboard.type("+3\n")
    expect(counter).to_contain_text("7/14")

    tap(tool(gm), "Close")
    with Link(gm).holding_replies("**/vitals/") as held:
        counter.click()
        held.wait()
        gm.keyboard.type("-2\n9")
    expect(counter).to_contain_text("5/14")
    assert not table.campaign.entries.filter(kind="chat")


def test_a_phones_back_closes_the_drawer(table, marrow):
    """To a close watcher, Escape is the same request. The page's own handler is kept from it."""
    table.gm.do("add-counter", table.marrow, name="HP", maximum=14)
    marrow.evaluate("addEventListener('keydown', (event) => event.stopPropagation(), true)")
    for _ in range(2):
        marrow.get_by_role("button", name="HP 14/14").tap()
        expect(tool(marrow)).to_be_visible()
        marrow.keyboard.press("Escape")
        expect(tool(marrow)).to_be_hidden()


def test_the_odds_follow_a_condition_on_a_target_that_was_only_just_chosen(table, ilse):
    pick(ilse, "Attack")
    aim_at(ilse, "Toll Captain")
    expect(ilse.locator("[data-stale]")).to_have_count(0)
    table.gm.do("add-condition", table.captain, name="Prone", modifier=2, against="on")
    expect(preview(ilse)).to_contain_text("Prone")


def test_a_condition_changes_the_odds_and_comes_back_in_three_taps(table, gm, marrow, dice):
    tap(gm, "More for Toll Captain")
    tap(gm, "Counters and conditions")
    unfold(tool(gm), "New condition")
    tool(gm).get_by_role("textbox", name="Name").first.fill("Shaken")
    tool(gm).get_by_label("Modifier").fill("-2")
    choose(tool(gm), "Next check")
    tap(tool(gm), "Add condition")
    expect(tool(gm)).to_be_hidden()

    pick(marrow, "Agility")
    expect(preview(marrow)).to_contain_text("25%")
    tap(gm, "Roll for Marrow")
    tap(tool(gm), "More…")
    tap(tool(gm), "+ Condition")
    tool(gm).get_by_role("button", name="+ Shaken").click()
    expect(preview(marrow)).to_contain_text("15%")
    dice.load(17)
    tap(marrow, "Roll")
    expect(latest(gm)).to_contain_text("−2 Shaken")
    expect(roller(marrow)).not_to_contain_text("Shaken")

    expect(marrow.locator("#panel-npcs")).to_contain_text("Shaken · next check")
    tap(gm, "Shaken · next check")
    tap(gm, "Remove Shaken")
    expect(marrow.locator("#panel-npcs")).not_to_contain_text("Shaken")


def test_a_tapped_condition_says_what_it_does_and_only_offers_to_go(table, ilse, marrow):
    table.gm.do("add-condition", table.marrow, name="Shaken", modifier=-2)
    table.gm.do("add-condition", table.marrow, name="Prone", modifier=2, against="on")
    tap(ilse, "Prone")
    expect(ilse.get_by_role("dialog")).to_contain_text("+2 to checks against them")
    expect(ilse.get_by_role("button", name="Remove")).to_have_count(0)

    tap(marrow, "Party")
    tap(marrow.locator("#side"), "Shaken")
    told = marrow.get_by_role("dialog")
    expect(told).to_contain_text("It gives −2 to their checks. It lasts until it is removed.")
    table.gm.do("remove-condition", table.marrow, name="Prone")
    expect(marrow.locator("#side")).not_to_contain_text("Prone")
    assert [each.name for each in fresh(table.marrow).conditions] == ["Shaken"]
    tap(told, "Remove Shaken")
    expect(told).to_be_hidden()
    assert not fresh(table.marrow).conditions


def test_the_first_condition_opens_on_its_form_which_stays_through_a_change(table, gm):
    tap(gm, "Roll for Marrow")
    tap(tool(gm), "More…")
    tap(tool(gm), "+ Condition")
    name = tool(gm).locator("#new-condition").get_by_label("Name")
    name.fill("Shaken")
    table.gm.do("add-counter", table.marrow, name="HP", maximum=14)
    expect(tool(gm)).to_contain_text("14/14")
    expect(name).to_be_visible()
    expect(name).to_have_value("Shaken")


def test_the_next_amount_can_be_typed_while_the_last_is_under_way(table, ilse):
    table.gm.do("add-counter", table.ilse, name="HP", maximum=14)
    ilse.get_by_role("button", name="HP 14/14").first.click()
    box, take = (tool(ilse).get_by_label(name) for name in ("Change HP", "Take from HP"))
    with Link(ilse).holding_replies() as held:
        box.press_sequentially("5")
        take.click()
        held.wait()
        box.press_sequentially("3")
        expect(box).to_have_value("3")
        take.click()
    expect(tool(ilse)).to_contain_text("6/14")
    expect(box).to_be_empty()
