"""A spell from a phone to the enemies' counters, in the taps that it is promised to take."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.link import Link
from tests.browser.people import (
    PHONE,
    aim_at,
    choose,
    has_sd,
    live,
    open_options,
    panel,
    pick,
    roller,
    tap,
    tool,
)
from tests.browser.test_access import EVERY_RULE, violations
from tests.checks.moves.fights import ambush, give_hp, hp, press
from tests.tables import sd


def newest_card(page):
    return page.locator("#feed > .roll").last


def test_a_spell_at_three_targets_then_again_and_its_damage_applied(venue, table, dice):
    ambush(table)
    gm, quill = venue.seat(table.gm), venue.seat(table.caster, PHONE)

    dice.load(8, 9, 12, 4, 3)
    tap(quill, "Fire fan · 3 SD")
    for name in ("Guard", "Scout", "Archer"):
        choose(quill, name)
    tap(quill, "Pay 3 SD and roll")
    expect(newest_card(quill).locator(".verdict")).to_have_text(["Hit", "Miss", "Hit"])

    tap(newest_card(gm), "Apply")
    expect(newest_card(gm)).to_contain_text("HP 10 → 3")
    assert hp(*table.enemies) == [3, 10, 0]
    assert Axe().run(gm).violations_count == 0
    tap(newest_card(gm), "Undo")
    expect(newest_card(gm).get_by_role("button", name="Half")).to_be_visible()

    # The cost is still there, and a tap on someone new takes the place of the last targets.
    dice.load(1)
    tap(quill, "Fire fan · 3 SD")
    choose(quill, "Toll Captain")
    tap(quill, "Pay 3 SD and roll")
    expect(newest_card(gm)).to_contain_text("Fire fan against Toll Captain")
    has_sd(gm, table.quill, 0)

    # The move takes its cost away with it.
    dice.load(10)
    pick(quill, "Agility")
    tap(quill, "Roll")
    expect(newest_card(gm)).to_contain_text("Quill Agility")
    assert sd(table.quill) == 0


def test_tapping_a_move_again_drops_the_target_that_it_felled(venue, table, dice):
    quill = venue.seat(ambush(table).caster, PHONE)
    dice.load(19, 19, 4, 3)
    tap(quill, "Fire fan · 3 SD")
    for name in ("Guard", "Archer"):
        aim_at(quill, name)
    tap(quill, "Pay 3 SD and roll")
    press(table.gm, table.last_roll())
    expect(roller(quill)).to_contain_text("Archer (down)")
    tap(quill, "Fire fan · 3 SD")
    expect(roller(quill).locator("[name=target]:checked + span")).to_have_text(["Guard"])


def test_the_form_cannot_roll_without_the_move_that_was_just_saved_from_it(ilse, dice):
    pick(ilse, "Attack")
    aim_at(ilse, "Toll Captain")
    open_options(ilse)
    roller(ilse).get_by_label("SD cost").fill("1")
    tap(ilse, "Save as a move")
    tool(ilse).get_by_label("Name").fill("Rapier")
    tool(ilse).get_by_label("Effect", exact=True).fill("1d8")
    with Link(ilse).holding_requests("**/controls/") as held:
        tap(tool(ilse), "Save the move")
        held.wait()
        expect(panel(ilse)).to_be_hidden()
        ilse.keyboard.press("Alt+r")
    dice.load(20, 5)
    pick(ilse, "Rapier")
    tap(ilse, "Pay 1 SD and roll")
    expect(newest_card(ilse)).to_contain_text("Rapier against Toll Captain")
    expect(newest_card(ilse)).to_contain_text("damage")


def test_the_gm_saves_an_attack_and_it_is_one_tap_from_then_on(venue, table, gm, marrow, dice):
    give_hp(table, table.marrow, 14)
    tap(gm, "Roll for Toll Captain")
    pick(gm, "Attack")
    aim_at(gm, "Marrow")
    open_options(gm)
    tap(gm, "Save as a move")
    tool(gm).get_by_label("Name").fill("Halberd")
    tool(gm).get_by_label("Effect", exact=True).fill("1d10+1")
    tap(tool(gm), "Save the move")

    dice.load(19, 5)
    tap(gm, "Toll Captain: Halberd → Marrow")
    expect(newest_card(marrow)).to_contain_text("6 damage")
    tap(newest_card(marrow), "Half")
    expect(newest_card(gm)).to_contain_text("Marrow: HP 14 → 11 (half)")

    dice.load(1)
    gm.keyboard.press("Alt+a")
    expect(newest_card(marrow)).to_contain_text("Misses Marrow")


def test_a_move_is_changed_and_ordered_on_the_sheet(venue, table):
    table.other.do("new-move", table.marrow, name="Maul", pick="action:attack", effect="1d12")
    table.other.do("new-move", table.marrow, name="Salve", effect="1d4", does="heals")
    page = venue.seat(table.other, PHONE)
    page.goto(venue.server.url + table.other.url("edit-sheet", table.marrow))
    tap(page, "Move Salve up")
    expect(page.locator(".moves b")).to_have_text(["Salve", "Maul"])
    tap(page, "Edit Maul")
    tool(page).get_by_label("Effect", exact=True).fill("2d6")
    tap(tool(page), "Save the move")
    expect(page.locator(".moves")).to_contain_text("2d6 damage")

    page.goto(venue.server.url + table.other.url("room"))
    live(page)
    tap(page, "More…")
    tap(page, "Moves…")
    tap(tool(page), "Move Maul up")
    expect(tool(page).locator(".moves b")).to_have_text(["Maul", "Salve"])
    tap(tool(page), "Edit Maul")
    expect(tool(page).get_by_label("Name")).to_have_value("Maul")
    assert violations(page, EVERY_RULE) == []


def test_a_harmful_move_offers_the_other_side_and_a_heal_the_healer_s_own(venue, either):
    for name in ("Guard", "Scout", "Hound"):
        either.npc(name)
    for name, does in (("Sweep", "harms"), ("Bandage", "heals")):
        terms = {"pick": "ability:Strength", "effect": "1d4", "does": does}
        either.other.do("new-move", either.marrow, name=name, **terms)
    page = venue.seat(either.other, PHONE)
    targets = page.locator("#targets > label").filter(visible=True)

    pick(page, "Sweep")
    expect(targets).to_have_text(["Toll Captain", "Guard", "Scout", "Hound"])
    tap(page, "Others…")
    expect(targets.filter(has_text="Ilse")).to_have_count(1)
    expect(targets.filter(has_text="Marrow")).to_have_count(0)
    pick(page, "Bandage")
    expect(targets).to_have_text(["Marrow", "Ilse"])
