"""A GM with a phone's photo and a pasted letter shows each, and a player finds them again."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, follow, go, latest, live, say, tap, tool
from tests.handouts.writing import rewrite, show, write
from tests.pictures.drawn import plain, portray, sent
from tests.scenes import stage

LETTER = "Dear *Ilse*,\n\nCome alone.\nBurn this."
HAND_OVER = """([type, bytes]) => {
  const files = new DataTransfer();
  files.items.add(new File([new Uint8Array(bytes)], "a.png", { type: "image/png" }));
  const init = { bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files };
  document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, init));
}"""


def choose_file(page, content, name="the-traitor.jpg"):
    file = {"name": name, "mimeType": "image/jpeg", "buffer": content}
    page.get_by_label("Picture", exact=True).set_input_files(file)


def is_loaded(image):
    expect(image).to_be_visible()
    expect(image).not_to_have_js_property("naturalWidth", 0)


def hold(page, address):
    """Requests to it wait in the list that is returned."""
    held = []
    page.route(address, lambda route: held.append(route))
    return held


def test_a_handout_from_writing_to_taking_back(gm, ilse, marrow, table):
    go(gm, "Handouts")
    follow(gm, "New handout")
    gm.get_by_label("Title").fill("The letter")
    gm.get_by_label("Text").fill(LETTER)
    choose_file(gm, b"<svg/>")
    expect(gm.get_by_role("alert").filter(has_text="SVG")).to_be_visible()
    choose_file(gm, plain(size=(900, 1200), kind="JPEG"))
    is_loaded(gm.locator(".picture-input img"))
    gm.reload()  # the draft has the picture too
    is_loaded(gm.locator(".picture-input img"))
    expect(gm.get_by_label("Text")).to_have_value(LETTER)
    with gm.expect_navigation():
        gm.get_by_role("button", name="Save handout").click()

    tap(gm, "Show The letter")
    tool(gm).get_by_label("Ben").check()
    tap(gm, "Show to those ticked")
    is_loaded(latest(marrow).get_by_role("img", name="Picture: The letter"))
    go(marrow, "Handouts")
    tap(live(marrow), "Open The letter")
    expect(tool(marrow).locator("em")).to_have_text("Ilse")
    tap(marrow, "Enlarge: The letter")
    zoomed = marrow.get_by_role("dialog", name="Picture").get_by_role("img")
    zoomed.click()
    assert zoomed.bounding_box()["width"] > 800

    tap(gm, "Show The letter")
    tap(gm, "Take back")
    expect(tool(marrow)).to_contain_text("taken this back")
    expect(marrow.get_by_role("img")).to_have_count(0)
    expect(ilse.locator("body")).not_to_contain_text("letter")


def test_with_a_player_ticked_no_tap_shows_it_to_everyone(gm, table):
    write(table)
    go(gm, "Handouts")
    tap(live(gm), "Show The letter")
    to_everyone = tool(gm).get_by_role("button", name="Show to everyone")
    tool(gm).get_by_label("Ben (Marrow)").check()
    expect(to_everyone).to_be_hidden()
    tool(gm).get_by_label("Ben (Marrow)").uncheck()
    expect(to_everyone).to_be_visible()


def test_an_open_handout_follows_an_edit(marrow, table):
    handout = write(table, text="word " * 200)
    show(table, handout)
    tap(marrow, "Open The letter")
    rewrite(table, handout, text="word " * 200 + "ferryman")
    expect(tool(marrow)).to_contain_text("ferryman")
    expect(marrow.get_by_role("log").get_by_role("article").last).to_contain_text("The letter")


def test_saving_while_the_picture_is_on_its_way_waits_for_it(ilse, marrow, table):
    ilse.goto(table.player.url("sheet", table.ilse))
    tap(live(ilse), "+ Picture")
    ilse.route("**/pictures/new/", lambda route: route.abort(), times=1)
    choose_file(ilse, plain())
    expect(tool(ilse)).to_contain_text("did not get through")
    held = hold(ilse, "**/pictures/new/")
    choose_file(ilse, plain())
    expect(tool(ilse).get_by_role("progressbar")).to_be_visible()
    tool(ilse).get_by_role("button", name="Save").dblclick()
    expect(tool(ilse)).to_be_visible()
    held[0].continue_()
    is_loaded(ilse.get_by_role("img", name="Portrait of Ilse"))
    expect(tool(ilse)).to_be_hidden()
    tap(marrow, "Party")
    is_loaded(marrow.locator(f"#party-{table.ilse.key} img"))

    ilse.goto(table.player.url("edit-sheet", table.ilse))
    tap(live(ilse), "Clear picture")
    expect(ilse.locator(".picture-input img")).to_be_hidden()


def test_leaving_asks_first_while_a_save_waits_for_its_picture(gm, table):
    gm.goto(table.gm.url("new-handout"))
    live(gm).get_by_label("Title").fill("The map")
    hold(gm, "**/pictures/new/")
    choose_file(gm, plain())
    tap(gm, "Save handout")
    with gm.expect_event("dialog") as asked:
        gm.get_by_role("link", name="All handouts").click()
    assert asked.value.type == "beforeunload"


@pytest.mark.parametrize("how", ["drop", "paste"])
def test_a_scenes_picture_is_dropped_or_pasted_and_outlasts_a_redraw(gm, table, how):
    scene = stage.prepare(table, "Ambush")
    gm.goto(table.gm.url("scene", scene))
    live(gm).evaluate(HAND_OVER, [how, list(plain())])
    is_loaded(gm.locator(".picture-input img"))
    table.gm.do("cast-by-name", scene, name="Cook")
    expect(gm.locator("#scene-npcs")).to_contain_text("Cook")
    with gm.expect_navigation():
        gm.get_by_role("button", name="Save scene").click()
    scene.refresh_from_db()
    assert scene.picture == table.campaign.pictures.get().key


def test_pictures_hold_nothing_up_and_move_nothing(venue, table):
    portray(table.player, table.ilse)
    table.gm.do("start-scene", stage.prepare(table, "Ambush", title="Dusk", picture=sent(table.gm)))
    show(table, write(table, colour="blue"))
    table.player.do("send-line", text="Hello", character=table.ilse)
    page = venue.seat(table.other, PHONE)
    held = hold(page, "**/*.webp")
    page.reload(wait_until="domcontentloaded")
    cards = live(page).get_by_role("log").get_by_role("article").all()
    before = [card.bounding_box() for card in cards]
    assert held
    page.route("**/*.webp", lambda route: route.continue_())
    for route in held:
        route.continue_()
    for image in page.get_by_role("log").locator("img").all():
        is_loaded(image)
    assert [card.bounding_box() for card in cards] == before


def test_chat_has_lines_and_the_gm_speaks_as_an_npc(gm, marrow):
    gm.get_by_label("Speak as").select_option(label="As Toll Captain")
    line = gm.get_by_label("Say something")
    line.fill("**Halt!**")
    line.press("Shift+Enter")
    line.press_sequentially("Who goes there?")
    expect(latest(gm)).to_be_in_viewport(ratio=1)
    line.press("Enter")
    expect(latest(marrow)).to_contain_text("Toll Captain Halt! Who goes there?")
    expect(latest(marrow).locator("strong + br")).to_have_count(1)

    expect(marrow.get_by_label("Speak as")).to_be_hidden()
    tap(marrow, "Dice and whispers")
    marrow.get_by_label("Speak as").select_option(label="As Ben")
    say(marrow, "Back in five")
    expect(latest(gm)).to_contain_text("Ben Back in five")
    expect(marrow.get_by_label("Speak as")).to_be_visible()


def test_choosing_whom_to_whisper_to_keeps_the_lines(gm):
    gm.get_by_label("Say something").fill(f"/w Ana {LETTER}")
    tap(gm, "Dice and whispers")
    tap(gm, "Whisper to Ben (Marrow)")
    expect(gm.get_by_label("Say something")).to_have_value(f"/w Ben {LETTER}")


def test_the_dock_follows_a_portrait_that_is_set_and_removed(ilse, table):
    portrait = ilse.locator("#choosing .avatar img")
    portray(table.player, table.ilse)
    is_loaded(portrait)
    table.gm.do("remove-picture", table.campaign.pictures.get())
    expect(portrait).to_have_count(0)
