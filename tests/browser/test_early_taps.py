"""Taps that come too soon do nothing, and those that come in time work at once."""

import pytest
from playwright.sync_api import expect

from tests.browser.link import until
from tests.browser.people import (
    PHONE,
    aim_at,
    centre,
    panel,
    pick,
    prompt,
    ready,
    time_stopped,
)
from tests.checks import taps
from tests.checks.moves.fights import aim, give_hp, hp

HELD = """() => [...document.querySelectorAll("#roll-panel :is(input, select), .roll-head h2")]
    .map((each) => [each.value, each.checked, each.innerText].join()).join() + document.activeElement.matches("input")"""  # noqa: E501


def double_tap_changes_nothing(page, x, y):
    with time_stopped(page):
        page.mouse.click(x, y)
        page.clock.run_for(200)
        before = page.evaluate(HELD)
        page.mouse.click(x, y)
        assert page.evaluate(HELD) == before
        assert page.locator("[aria-busy]").count() == 0
        page.clock.run_for(1000)


@pytest.mark.parametrize("system", ["d20", "roll_under"])
def test_the_second_half_of_a_double_tap_on_any_pick_does_nothing(venue, ready_tables, system):
    page = venue.seat(ready_tables[system].restore().player, PHONE)
    for control in page.locator("#choosing [data-pick]").filter(visible=True).all():
        double_tap_changes_nothing(page, *centre(ready(control)))
        expect(panel(page)).to_be_visible()
        page.get_by_role("button", name="Back to the picks").click()


def test_a_double_tap_on_more_picks_nothing(marrow):
    double_tap_changes_nothing(marrow, *centre(marrow.get_by_role("button", name="More…")))
    expect(marrow.locator("#picker")).to_be_visible()
    expect(panel(marrow)).to_be_hidden()


def test_a_double_tap_on_a_target_chooses_it_once_and_a_stepper_counts_both(venue, roll_under):
    roll_under.other.do(
        "new-move", roll_under.marrow, name="Hew", pick="ability:Strength", effect="1d6"
    )
    page = venue.seat(roll_under.other, PHONE)
    pick(page, "Hew")
    aim_at(page, "Ilse")
    double_tap_changes_nothing(page, *centre(ready(page.get_by_label("Toll Captain"))))
    expect(page.get_by_label("Toll Captain")).to_be_checked()
    page.get_by_role("button", name="One more").dblclick()
    expect(page.get_by_label("Difficulty")).to_have_value("2")


def test_a_prompt_that_takes_the_picks_place_rests_and_shows_an_ignored_tap(table, marrow):
    with time_stopped(marrow):
        taps.call(table, "Wisdom", table.marrow)
        button = prompt(marrow).locator(".primary")
        expect(button).to_be_visible()
        marrow.mouse.click(*centre(button))
        expect(button).to_have_attribute("data-ignored", "")
        expect(button).to_have_css("outline-style", "dashed")
    assert not table.campaign.entries.filter(record__isnull=False)


def test_apply_works_at_once_after_the_gm_s_own_roll_and_rests_after_another_s(venue, table, dice):
    give_hp(table, table.marrow, 20)
    dice.always(19)
    table.gm.do("new-move", table.captain, name="Pike", pick="action:attack", effect="1d4")
    table.gm.do("roll", table.captain, **aim("Pike", table.marrow))
    gm = venue.seat(table.gm)
    apply = gm.locator(".entry.roll").last.get_by_role("button", name="Apply")
    pike = centre(ready(gm.get_by_role("button", name="Pike → Marrow")))
    with time_stopped(gm):
        gm.mouse.click(*pike)
        until(gm, lambda: gm.clock.run_for(1) or gm.locator(".entry.roll").count() == 2)
        gm.mouse.click(*centre(apply))
        until(
            gm, lambda: gm.clock.run_for(1) or "Undo" in gm.locator(".entry.roll").last.inner_text()
        )
        assert hp(table.marrow) == [16]
        gm.clock.run_for(1000)
        table.gm.do("roll", table.captain, **aim("Pike", table.marrow))
        expect(apply).to_be_disabled()
