"""Prepared scenes go from one campaign to another."""

from playwright.sync_api import expect

from tests import tables
from tests.browser.people import PHONE, follow, go, press, ready, tap, toast
from tests.browser.test_cast import is_sound
from tests.pictures.drawn import portray
from tests.scenes import stage
from tests.transfer.adventures import prepare


def test_two_scenes_go_to_another_campaign_on_a_phone(venue, table, gm):
    prepare(table)
    go(gm, "Prepare")
    for name in ("Bridge", "Ferry"):
        gm.get_by_label(f"Take {name} in the adventure").check()
    stage.prepare(table, "Tower")  # a redraw keeps the ticks
    expect(gm.get_by_role("link", name="Tower")).to_be_visible()
    with gm.expect_download() as saved:
        press(gm.get_by_role("button", name="Download as an adventure"))
    assert saved.value.suggested_filename == "bridge-and-1-more.adventure.json"
    content = saved.value.path().read_bytes()

    there = tables.Table("d20", "Saltmarsh")
    there.gm.do("make-npc", name="Goblin")
    phone = venue.seat(there.gm, PHONE)
    go(phone, "Scenes")
    follow(phone, "Bring in an adventure")

    def choose(buffer):
        file = {"name": "a.json", "mimeType": "application/json", "buffer": buffer}
        phone.get_by_label("Adventure file").set_input_files(file)

    choose(content)
    expect(phone.get_by_text("Goblin arrives as Goblin 2.")).to_be_visible()
    choose(content[:-9])
    expect(phone.get_by_role("alert").filter(has_text="The file is damaged")).to_be_visible()
    expect(phone.get_by_role("button", name="Add 2 scenes")).to_have_count(0)
    choose(content + b" " * 2_000_000)  # more than an ordinary request may hold
    phone.get_by_label("Rigging").uncheck()
    is_sound(phone)
    ready(phone.get_by_role("button", name="Add 2 scenes"))
    phone.get_by_role("button", name="Add 2 scenes").dblclick()
    expect(toast(phone)).to_have_text("Added 2 scenes, 5 NPCs, 1 handout and 3 pictures.")
    is_sound(phone)
    assert stage.order(there) == ["Bridge", "Ferry"]
    assert not there.campaign.skills.filter(name="Rigging").exists()

    follow(phone, "Bring in an adventure")
    choose(content)
    expect(phone.get_by_role("heading", name="It is already here")).to_be_visible()


def test_a_picture_goes_to_all_like_npcs_in_one_tap(table, gm):
    table.gm.do("make-npc", name="Goblin x3")
    key = portray(table.gm, stage.called(table, "Goblin 2"))
    row = gm.locator(f"#{stage.called(table, 'Goblin 2').row_id}")
    expect(row.locator("img")).to_be_visible()
    press(row.get_by_role("button", name="More for Goblin 2"))
    tap(gm, "Picture")
    expect(gm.get_by_role("button", name="Save for all like them")).to_be_visible()
    tap(gm, "Save for all like them")
    expect(gm.locator(f"#{stage.called(table, 'Goblin 3').row_id} img")).to_be_visible()
    assert table.campaign.characters.filter(picture=key).count() == 3
