"""A spell from a phone to the enemies' counters, in the taps that it is promised to take."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.link import Link
from tests.browser.people import PHONE, choose, has_sd, live, pick, roller, tap, tool, unfold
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
        choose(roller(quill), name)
    tap(quill, "Pay 3 SD and roll")
    press(table.gm, table.last_roll())
    expect(roller(quill).locator("[data-down]")).to_have_count(1)
    tap(quill, "Fire fan · 3 SD")
    expect(roller(quill).locator("[name=targets]:checked + span")).to_have_text(["Guard"])


def test_the_form_goes_on_with_a_move_that_was_just_saved_from_it(ilse, dice):
    pick(ilse, "Attack")
    choose(roller(ilse).get_by_role("group", name="Target"), "Toll Captain")
    unfold(roller(ilse), "modifier")
    roller(ilse).get_by_label("SD cost").fill("1")
    tap(ilse, "Save as a move")
    tool(ilse).get_by_label("Name").fill("Rapier")
    tool(ilse).get_by_label("Effect", exact=True).fill("1d8")
    with Link(ilse).holding_requests("**/controls/") as held:
        tap(tool(ilse), "Save the move")
        held.wait()
        expect(roller(ilse).get_by_role("button", name="Roll", exact=True)).to_be_disabled()
        ilse.keyboard.press("Alt+r")
    dice.load(20, 5)
    tap(ilse, "Pay 1 SD and roll")
    expect(newest_card(ilse)).to_contain_text("Rapier against Toll Captain")
    expect(newest_card(ilse)).to_contain_text("damage")


def test_the_gm_saves_an_attack_and_it_is_one_tap_from_then_on(venue, table, gm, marrow, dice):
    give_hp(table, table.marrow, 14)
    tap(gm, "Roll for Toll Captain")
    pick(gm, "Attack")
    choose(roller(gm).get_by_role("group", name="Target"), "Marrow")
    unfold(roller(gm), "modifier")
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
    page.goto(venue.server.url + table.other.url("sheet", table.marrow))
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
    assert Axe().run(page).violations_count == 0


def test_a_phone_shows_six_targets_at_once_and_a_healer_first(venue, roll_under):
    for name in ("Guard", "Scout", "Hound"):
        roll_under.npc(name)
    for name, does in (("Sweep", "harms"), ("Bandage", "heals")):
        terms = {"pick": "ability:Strength", "effect": "1d4", "does": does}
        roll_under.other.do("new-move", roll_under.marrow, name=name, **terms)
    page = venue.seat(roll_under.other, PHONE)
    targets = page.locator(".targets > label").filter(visible=True)

    tap(page, "Sweep")
    expect(targets).to_have_count(5)
    tap(page, "Bandage")
    expect(targets).to_have_count(6)
    for each in targets.all():
        expect(each).to_be_in_viewport(ratio=0.99)
    first = min(targets.all(), key=lambda each: [each.bounding_box()[axis] for axis in "xy"])
    expect(first).to_have_text("Marrow")
    choose(page, "Marrow")
    expect(page.locator("#outlook")).to_contain_text("Bandage for Marrow")
    tap(page, "Sweep")
    expect(page.locator("#outlook")).not_to_contain_text("Marrow")
    tap(page, "Put the roll away")
    expect(page.locator(".abilities")).to_be_visible()


def test_a_heal_with_one_target_lists_the_healer_and_the_party_first(venue, table):
    terms = {"pick": "ability:Wisdom", "effect": "1d4", "does": "heals"}
    table.other.do("new-move", table.marrow, name="Salve", **terms)
    page = venue.seat(table.other, PHONE)
    targets = page.locator("#target label:has([type=radio])").filter(visible=True)

    tap(page, "Salve")
    expect(targets.filter(has_text="Marrow")).to_have_count(1)
    in_order = sorted(targets.all(), key=lambda each: each.bounding_box()["x"])
    assert [each.inner_text() for each in in_order[:2]] == ["Marrow", "Ilse"]
    choose(page, "Marrow")
    expect(page.locator("#outlook")).to_contain_text("Salve for Marrow")
