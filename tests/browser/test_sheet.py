"""A first character on a phone, its sheet, and the copy to take home."""

from playwright.sync_api import expect

from characters import counters
from tests.browser.people import PHONE, follow, live, prompt, roller, tap, tool
from tests.characters.sheets import save
from tests.handouts.writing import show, write
from tests.pictures.drawn import portray
from tests.scenes.stage import called


def test_a_beginner_makes_a_whole_character_on_a_phone(venue, either):
    table, is_d20 = either, either.campaign.system == "d20"
    table.gm.do("starting-counters", name="HP")
    page = venue.seat(table.join("Cy"), PHONE)
    follow(page, "Make a character")
    left = live(page).locator("#left-to-choose")
    expect(left).to_contain_text("Left to choose: scores")
    page.get_by_label("Name").fill("Wren")
    page.get_by_label("Wisdom", exact=True).fill("15")
    skill = page.get_by_label("Nature" if is_d20 else "Riding")
    expect(skill).to_be_hidden()
    tap(page, "Choose…")
    if is_d20:
        for label in ("Nature", "Lore", "Proficient in Wisdom", "Proficient in Agility"):
            page.get_by_label(label).check()
    else:
        skill.fill("2")
    tap(page, "Show only those chosen")
    expect(skill).to_be_visible()
    expect(page.get_by_label("Endurance")).to_be_hidden()
    page.get_by_label("HP when full").fill("9")
    expect(left).to_have_text("Nothing is left to choose.")
    expect(left).to_be_in_viewport()
    tap(page, "Save character")
    expect(roller(page)).to_contain_text("9/9")
    expect(prompt(page)).to_have_count(0)


def test_a_full_sheet_fits_a_phone_and_its_copy_opens_with_no_network(venue, table, tmp_path):
    ana, ilse = table.player, table.ilse
    portray(ana, ilse)
    save(ana, ilse, about="A disgraced envoy who *never* forgets a debt.")
    for name, stated in (("HP", 11), ("Arrows", 20)):
        counters.give(ilse, name, stated)
    for name in ("Rapier", "Dagger"):
        ana.do("new-move", ilse, name=name, effect="1d8+1", pick="action:attack", ability="Agility")
    ana.do("notes", ilse, player_note="- Rope, 50 feet\n- The ferryman’s ring")
    show(table, write(table, colour="blue"))
    page = venue.seat(ana, PHONE)
    follow(page, "Ilse: sheet")

    tap(live(page), "Change counters and conditions")
    tool(page).get_by_text("New counter or number").click()
    tool(page).locator("#new-counter").get_by_label("Name").fill("AC")
    tool(page).get_by_label("Number, with none").check()
    tool(page).get_by_label("Value").fill("4")
    tap(page, "Add number")
    page.get_by_label("Change AC").fill("-1")
    page.get_by_label("Change AC").press("Enter")
    expect(page.locator("#sheet")).to_contain_text("AC 3")
    page.get_by_label("Change AC").fill("-2")
    tap(page, "Set AC")
    expect(page.locator("#sheet")).to_contain_text("AC −2")
    tap(tool(page), "Close")

    take = page.get_by_role("link", name="Take a copy home")
    expect(take).to_be_in_viewport(ratio=1)
    with page.expect_download() as download:
        take.click()
    download.value.save_as(file := tmp_path / "copy.html")
    home = venue.visitor(PHONE, offline=True)
    home.goto(file.as_uri())
    expect(home.get_by_text("The ferryman’s ring")).to_be_visible()
    assert home.evaluate("[...document.images].map((each) => each.naturalWidth)") == [40, 40]


def test_a_portrait_does_not_push_save_off_a_phone(venue, table):
    portray(table.player, table.ilse)
    page = venue.seat(table.player, PHONE)
    page.goto(table.player.url("edit-sheet", table.ilse))
    expect(page.get_by_role("img", name="As it will be shown")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_sheet_is_saved_for_all_like_npcs_at_once(venue, table, gm):
    table.gm.do("make-npc", name="Goblin x3")
    gm.goto(venue.server.url + table.gm.url("edit-sheet", called(table, "Goblin")))
    gm.get_by_label("Strength", exact=True).fill("8")
    tap(gm, "Save for all like them")
    expect(gm.locator("#side").get_by_text("Str 8", exact=True)).to_have_count(3)
