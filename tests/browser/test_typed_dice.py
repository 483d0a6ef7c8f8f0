from playwright.sync_api import expect

from tests.browser.people import PHONE, latest, pick, tap
from tests.checks.test_typed_dice import allow


def test_a_wrong_face_is_kept_for_mending_and_a_right_one_is_used_once(venue, table, dice):
    ilse = venue.seat(allow(table).player, PHONE)
    faces = ilse.get_by_label("Your own dice")
    pick(ilse, "Agility")
    faces.fill("21")
    tap(ilse, "Roll")
    expect(ilse.get_by_text("not 21")).to_be_visible()
    assert 0 < ilse.get_by_text("not 21").bounding_box()["y"] - faces.bounding_box()["y"] < 60
    expect(faces).to_have_value("21")
    faces.fill("12")
    tap(ilse, "Roll")
    expect(latest(ilse)).to_contain_text("typed dice")
    pick(ilse, "Agility")
    expect(faces).to_have_value("")
