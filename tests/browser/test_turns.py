"""The turn order, by touch and by keyboard."""

import re

from playwright.sync_api import expect

from tests.browser.people import PHONE, aim_at, choose, play, press, ready, tap, tool, victim
from tests.browser.test_access import violations
from tests.browser.test_moves import newest_card
from tests.characters.counting import change
from tests.checks.moves.fights import aim, ambush, give_hp, hp
from tests.turns.fights import arm, guards, now, start, step

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]


def strip(page):
    return page.locator("#panel-turn")


def test_a_gm_on_a_phone_arranges_a_fight_by_hand_and_by_keyboard(venue, roll_under):
    roll_under.npc("Guard")
    gm, ilse = venue.seat(roll_under.gm, PHONE), venue.seat(roll_under.player)
    places = tool(gm).locator("ol b")
    tap(gm, "Turn order")
    choose(tool(gm), "Dexterity")
    expect(tool(gm).get_by_label("Guard’s Dexterity")).to_be_visible()
    choose(tool(gm), "By hand")
    expect(tool(gm).get_by_label("Guard’s Dexterity")).to_have_count(0)
    tap(tool(gm), "Start the fight")

    up = tool(gm).get_by_role("button", name="Move Guard up")
    for place in (2, 1, 0):
        ready(up)
        if place == 2:
            up.focus()
        gm.keyboard.press("Enter")
        expect(places.nth(place)).to_have_text("Guard")
    tap(tool(gm), "Take Marrow out of the order")
    expect(places).to_have_text(["Guard", "Ilse", "Toll Captain"])
    assert violations(gm, WCAG) == []
    tap(tool(gm), "Begin the turns")

    expect(strip(ilse)).to_contain_text("Guard then you, Toll Captain")
    tap(strip(gm), "Next")
    ready(strip(ilse).get_by_role("button", name="End turn")).press("Enter")
    expect(strip(gm).locator("b")).to_have_text("Toll Captain")
    tap(gm, "Turn order")
    tap(tool(gm), "End the fight")
    expect(strip(ilse)).to_be_hidden()
    expect(ilse.locator("#panel-party")).to_contain_text("Marrow")


def test_four_characters_fight_seven_enemies_from_the_first_roll_to_the_second_round(
    venue, table, dice
):
    ambush(table)
    odo = table.character(table.other, "Odo", (10,) * 6)
    for name in ("Brute", "Hound", "Lookout"):
        table.enemies.append(table.npc(name, (10,) * 6))
    for character in (
        table.ilse,
        table.marrow,
        table.quill,
        odo,
        table.captain,
        *table.enemies[3:],
    ):
        give_hp(table, character, 60)
    dice.always(1)
    for enemy in (table.captain, *table.enemies):
        table.gm.do("new-move", enemy, name="Blade", pick="action:attack", effect="1d4+1")
        table.gm.do("roll", enemy, **aim("Blade", table.quill))  # a miss, but the target is kept
    gm, quill = venue.seat(table.gm, reduced_motion="reduce"), venue.seat(table.caster, PHONE)
    order = gm.locator("#panel-order")
    in_turn = order.locator("[aria-current]")

    dice.load(3, 2, 20, 4, *range(17, 10, -1))
    tap(gm, "Turn order")
    choose(tool(gm), "Agility")
    tap(tool(gm), "Start the fight")
    expect(strip(quill)).to_contain_text("Your turn")
    expect(quill).to_have_title(re.compile(r"^\(1\) "))
    for page in (gm, quill):
        sums = page.locator(".placings small")
        expect(sums.first).to_contain_text("Agility")
        assert sums.evaluate_all("all => all.every((sum) => sum.scrollWidth <= sum.clientWidth)")

    dice.load(8, 12, 4, 3)
    tap(quill, "Fire fan · 3 SD")
    aim_at(quill, "Guard", "Archer")
    for each in (strip(quill), quill.get_by_role("button", name="Pay 3 SD and roll")):
        expect(each).to_be_in_viewport(ratio=1)
    expect(newest_card(quill)).to_be_in_viewport()
    tap(quill, "Pay 3 SD and roll")
    expect(newest_card(gm)).to_contain_text("Fire fan")
    tap(newest_card(gm), "Apply")
    expect(order.locator(".skipped")).to_contain_text("Archer")
    expect(quill.locator("#announcer p", has_text="Your turn")).to_have_count(1)
    assert violations(quill, WCAG) == []
    tap(quill, "End turn")

    dice.always(20)
    for name in ("Toll Captain", "Guard", "Scout"):
        press(victim(gm, name, "Blade", "Quill"))
        expect(newest_card(gm)).to_contain_text(re.compile(rf"{name}\s+Blade.*5\s+damage", re.S))
        tap(strip(gm), "Apply and next")
    assert hp(table.quill) == [45]
    ready(newest_card(gm).get_by_role("button", name="Undo"))  # until then it is dimmed
    assert violations(gm, WCAG) == []
    for name in ("Brute", "Hound", "Lookout", "Ilse", "Odo", "Marrow"):  # not the Archer
        expect(in_turn).to_contain_text(name)
        step(table)
    expect(strip(quill)).to_contain_text("Round 2 Your turn")


def test_a_player_of_two_sees_whose_turn_it_is_and_how_each_fares(venue, table):
    quill = table.character(table.player, "Quill", (8, 12, 11, 16, 14, 10))
    give_hp(table, table.ilse, 5)
    start(table, table.ilse, quill, table.marrow)
    page = venue.seat(table.player, PHONE)
    switch = page.get_by_role("group", name="Playing as")
    play(page, "Ilse")
    step(table)
    table.gm.do("add-condition", quill, name="Shaken", modifier=-2)
    change(table.gm, table.ilse, "-5")
    expect(switch.locator("small")).to_have_text(["down", "Shaken"])
    expect(switch.locator("[data-has-turn]")).to_have_accessible_name("Quill")
    expect(switch.get_by_role("button", pressed=True)).to_have_accessible_name("Quill")
    assert violations(page, WCAG) == []
    step(table)
    expect(switch.locator("[data-has-turn]")).to_have_count(0)


def test_a_player_of_three_on_one_side_ends_each_turn_in_any_order(venue, table):
    more = [table.character(table.player, name, (10,) * 6) for name in ("Quillon", "Wrenna")]
    start(table, table.ilse, *more, table.captain, together="sides")
    page = venue.seat(table.player, PHONE)
    for each in (strip(page).get_by_text("Your turn"), *strip(page).get_by_role("button").all()):
        expect(each).to_be_in_viewport(ratio=1)
    for name in ("End turn: Wrenna", "End turn: Ilse", "End turn"):
        tap(strip(page), name)
    expect(strip(page)).to_contain_text("Toll Captain then")


def test_the_chosen_one_of_several_long_names_stays_in_view(venue, table):
    for name in ("Quillon of the Ninth Lantern", "Wrenna the Unwavering"):
        last = table.character(table.player, name, (8, 12, 11, 16, 14, 10))
    page = venue.seat(table.player, PHONE)
    play(page, last.name)
    table.gm.do("add-condition", last, name="Shaken", modifier=-2)
    state = page.locator(f"#state-{last.key}")
    expect(state).to_have_text("Shaken")
    expect(state).to_be_in_viewport(ratio=0.9)


def test_a_jump_to_the_top_asks_and_starts_a_round(venue, table):
    start(table, table.ilse, table.marrow, table.captain)
    step(table)
    gm = venue.seat(table.gm, PHONE)
    tap(gm, "Turn order")
    tap(gm, "Jump to Ilse")
    assert violations(gm, WCAG) == []
    tap(gm, "Start round 2")
    expect(gm.locator(".arrange [aria-current]")).to_contain_text("Ilse")
    expect(gm.get_by_role("button", name="Stay in round")).to_have_count(0)
    assert now(table) == "Ilse 2"


def test_the_chosen_move_outlasts_a_redraw_and_a_double_tap_acts_once(venue, table, dice):
    first, second = guards(table, 2)
    give_hp(table, table.ilse, 10)
    for guard in (first, second):
        arm(table, guard)
        arm(table, guard, "Kick", effect="1d4")
    start(table, first, second, table.ilse, together="likes")
    gm = venue.seat(table.gm, PHONE)
    choose(strip(gm), "Kick · 1d4")
    change(table.gm, table.ilse, "-1")
    expect(victim(gm, "Guard", "Kick", "Ilse")).to_contain_text("9 HP")
    expect(victim(gm, "Guard", "Spear", "Ilse")).to_be_hidden()
    dice.load(20, 3)
    ready(victim(gm, "Guard", "Kick", "Ilse")).dblclick()
    expect(newest_card(gm)).to_contain_text("Kick against Ilse")
    ready(victim(gm, "Guard", "Kick", "Ilse"))
    dice.load(1)
    gm.keyboard.press("Alt+a")
    expect(newest_card(gm)).to_contain_text(re.compile("Kick.*Misses Ilse", re.S))
    apply = ready(strip(gm).get_by_role("button", name="Apply and next"))
    assert violations(gm, WCAG) == []
    apply.dblclick()
    expect(victim(gm, "Guard 2", "Spear", "Ilse")).to_contain_text("6 HP")
    assert (hp(table.ilse), now(table)) == ([6], "Guard 2 1")
