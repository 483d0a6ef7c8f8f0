"""One intent acts once, nothing arrives under a finger, and every answer is seen."""

import pytest
from playwright.sync_api import expect

from tests.browser.link import Link, until
from tests.browser.people import (
    centre,
    entries,
    has_sd,
    latest,
    live,
    main_button,
    open_options,
    panel,
    pick,
    prompt,
    queued,
    ready,
    say,
    tap,
    time_stopped,
    toast,
)
from tests.checks import taps
from tests.tables import sd


def rolls(page):
    """Once all that was sent before has been answered."""
    expect(page.locator("[aria-busy]")).to_have_count(0)
    say(page, "And then…")
    expect(latest(page)).to_contain_text("And then…")
    return page.locator(".entry.roll").count()


def answered(page):
    until(page, lambda: page.locator("[aria-busy]").count() == 0)


def line(page):
    return page.get_by_label("Say something")


@pytest.mark.parametrize("apart", [0, 22, 70])
def test_a_double_tap_rolls_once_and_a_tap_a_second_later_rolls_again(marrow, dice, apart):
    dice.always(19)
    pick(marrow, "Agility")
    x, y = centre(ready(main_button(marrow)))
    with time_stopped(marrow):
        for wait, offset in ((0, 0), (220, apart)):
            marrow.clock.run_for(wait)
            marrow.mouse.click(x + offset, y)
            answered(marrow)
        marrow.clock.run_for(1000)
        marrow.mouse.click(*centre(marrow.get_by_role("button", name="Roll Agility again")))
    assert rolls(marrow) == 2


def test_a_held_key_rolls_once(ilse, dice):
    dice.always(19)
    pick(ilse, "Strength")
    main_button(ilse).focus()
    with time_stopped(ilse):
        for _ in range(6):
            ilse.keyboard.down("Enter")
            answered(ilse)
            ilse.clock.run_for(300)
        ilse.keyboard.up("Enter")
    assert rolls(ilse) == 1


def test_a_double_tap_does_not_fall_through_to_what_takes_the_button_s_place(table, ilse):
    taps.ask(table)
    x, y = centre(ready(prompt(ilse).get_by_role("button", name="Withdraw")))
    ilse.evaluate("""() => {
        window.taps = 0;
        document.body.onclick = ({ target }) => (taps += Boolean(target.closest("button, a")));
    }""")
    with time_stopped(ilse):
        ilse.mouse.click(x, y)
        ilse.clock.run_for(100)
        expect(prompt(ilse)).to_be_hidden()
        ilse.mouse.click(x, y)
    assert ilse.evaluate("taps") == 1


def costly_roll(page):
    pick(page, "Agility")
    open_options(page)
    page.get_by_label("SD cost").fill("2")


def test_a_retry_after_a_lost_reply_and_a_redraw_rolls_and_pays_once(table, ilse, dice):
    dice.always(19)
    costly_roll(ilse)
    link = Link(ilse)
    with link.losing_requests("**/receipts/**"):
        with link.losing_replies("**/roll/"):
            tap(ilse, "Pay 2 SD and roll")
        expect(toast(ilse)).to_contain_text("did not answer")
        expect(panel(ilse).locator(".pool")).to_contain_text("4/6")
        tap(ilse, "Pay 2 SD and roll")
        expect(toast(ilse)).to_contain_text("already gone through")
    assert (rolls(ilse), sd(table.ilse)) == (1, 4)


@pytest.mark.parametrize("reloads", [False, True])
def test_the_page_finds_out_that_a_lost_tap_went_through(table, ilse, dice, reloads):
    dice.always(19)
    costly_roll(ilse)
    link = Link(ilse)
    with link.losing_requests("**/receipts/**"), link.losing_replies("**/roll/"):
        tap(ilse, "Pay 2 SD and roll")
    if reloads:
        ilse.reload()
    expect(toast(ilse)).to_contain_text("went through")
    expect(panel(ilse)).to_be_hidden()
    has_sd(ilse, table.ilse, 4)


def test_the_page_finds_out_that_a_lost_tap_did_not_go_through(table, ilse, dice):
    dice.always(19)
    costly_roll(ilse)
    with Link(ilse).losing_requests("**/roll/"):
        tap(ilse, "Pay 2 SD and roll")
    expect(toast(ilse)).to_contain_text("did not go through")
    tap(ilse, "Pay 2 SD and roll")
    assert (rolls(ilse), sd(table.ilse)) == (1, 4)


def test_lines_typed_before_the_reply_stay_apart_and_in_order(ilse, dice):
    dice.always(3)
    line(ilse).focus()
    with Link(ilse).holding_requests() as held:
        ilse.keyboard.type("1d20+5\n")
        held.wait()
        ilse.keyboard.type("2d6\n1d4")
    expect(ilse.locator(".roll .what")).to_have_text(["Ilse 1d20 + 5", "Ilse 2d6"])
    expect(line(ilse)).to_have_value("1d4")


def test_a_refused_line_is_kept_beside_the_one_typed_since(ilse):
    line(ilse).focus()
    with Link(ilse).holding_requests() as held:
        ilse.keyboard.type("/r 1d20+\n")
        held.wait()
        ilse.keyboard.type("oops")
    expect(toast(ilse)).not_to_be_empty()
    tap(ilse, "Not sent: /r 1d20+")
    expect(line(ilse)).to_have_value("/r 1d20+")
    expect(ilse.get_by_role("button", name="Not sent: oops")).to_be_visible()


def test_a_price_that_has_just_changed_takes_no_tap(table, marrow, dice):
    dice.always(10)
    table.other.do("roll", table.marrow, pick=table.pick("Coercion"), target=table.captain)
    request = table.campaign.approvals.get()
    taps.offer(table, request, 0)
    x, y = centre(ready(marrow.get_by_role("button", name="Roll for free")))
    with time_stopped(marrow):
        taps.offer(table, request, 2)
        expect(prompt(marrow)).to_contain_text("Pay 2 SD and roll")
        marrow.clock.run_for(50)
        marrow.mouse.click(x, y)
    assert (rolls(marrow), sd(table.marrow)) == (0, 6)
    tap(marrow, "Pay 2 SD and roll")
    has_sd(marrow, table.marrow, 4)


def test_a_request_that_moves_into_another_s_place_takes_no_tap(table, gm):
    first = taps.ask(table)
    table.other.do("roll", table.marrow, pick=table.pick("Negotiation"), target=table.captain)
    ready(queued(gm, "Marrow").get_by_role("button", name="2 SD"))
    x, y = centre(queued(gm, "Ilse").get_by_role("button", name="2 SD"))
    with time_stopped(gm):
        table.player.do("withdraw", first)
        expect(queued(gm)).to_have_count(1)
        assert gm.evaluate("([x, y]) => document.elementFromPoint(x, y).value", [x, y]) == "2"
        gm.mouse.click(x, y)
    rolls(gm)
    assert table.campaign.approvals.get(is_open=True).stage == "pending"


def test_a_refusal_is_seen_when_its_card_has_left_the_page(table, gm, dice):
    dice.always(10)
    request = taps.ask(table)
    with Link(gm).holding_requests() as held:
        queued(gm).get_by_role("button", name="Decline").click()
        held.wait()
        taps.offer(table, request, 2)
        taps.accept(table, request, 2)
        expect(queued(gm)).to_have_count(0)
    expect(toast(gm)).to_contain_text("Too late: Ilse accepted")


def test_before_the_scripts_arrive_nothing_looks_ready_and_enter_reloads_nothing(table, ilse):
    with Link(ilse).holding_requests("**/app.js"):
        ilse.goto(table.player.url("room"), wait_until="commit")
        line(ilse).fill("Am I early?")
        line(ilse).press("Enter")
        expect(ilse.locator(".abilities > *").first).to_have_css("pointer-events", "none")
    expect(line(live(ilse))).to_have_value("Am I early?")
    assert ilse.url.endswith(table.player.url("room"))
    line(ilse).press("Enter")
    expect(entries(ilse).last).to_contain_text("Am I early?")


def test_composing_with_an_ime_keeps_the_arrow_keys(ilse):
    say(ilse, "earlier")
    line(ilse).fill("にほ")
    line(ilse).dispatch_event("keydown", {"key": "ArrowUp", "isComposing": True})
    expect(line(ilse)).to_have_value("にほ")
