import pytest
from playwright.sync_api import expect

from tests.browser.link import Wire
from tests.browser.people import PHONE, entries, follow, go, live, queued, roller, say, tap


def invitation(table):
    return f"/join/{table.campaign.invitation}/"


def test_a_newcomer_claims_a_prepared_character(venue, table, gm):
    go(gm, "Characters")
    follow(gm, "Prepare a character")
    gm.get_by_label("Name", exact=True).fill("Quill")
    tap(gm, "Save character")

    page = venue.visitor(PHONE)
    page.goto(invitation(table))
    page.get_by_label("Your name").fill(" ana ")
    tap(page, "Join")
    expect(page.get_by_role("alert")).to_contain_text("already called ana")
    page.get_by_label("Your name").fill("Cy")
    tap(page, "Join")
    tap(live(page), "Claim Quill")
    expect(roller(page)).to_contain_text("Quill")
    expect(gm.locator("#panel-cast")).to_contain_text("Quill played by Cy")


def test_a_player_with_a_new_laptop_knocks_and_the_gm_confirms(venue, table, gm):
    page = venue.visitor()
    page.goto(invitation(table))
    tap(page, "Ana")
    expect(queued(gm)).to_contain_text(page.locator(".code").inner_text())
    tap(gm, "Let them in")
    expect(roller(page)).to_contain_text("Ilse")


def test_removing_a_member_ends_their_open_page(table, gm, ilse, marrow):
    go(gm, "Invite")
    tap(live(gm), "Remove Ana")
    tap(gm, "Remove from the table")
    expect(ilse.locator("#offline")).to_contain_text("no longer has a seat")
    say(marrow, "She has gone.")
    expect(entries(marrow).last).to_contain_text("She has gone.")
    expect(entries(ilse)).to_have_count(0)
    assert ilse.reload().status == 404


def test_the_table_sees_who_is_online(venue, table, gm):
    row = gm.locator(f"#party-{table.ilse.key}")
    expect(row).to_contain_text("away")
    page = venue.seat(table.player)
    expect(row).to_contain_text("online")
    page.close()
    expect(row).to_contain_text("away")


def test_a_page_that_has_lost_its_seat_holds_nothing_of_the_table(table, marrow):
    table.gm.do("send-line", text="/w Ben the key is under the mat")
    say(marrow, "/w GM where is the key?")
    marrow.get_by_label("Say something").fill("/w GM and another key")
    table.gm.do("sign-out-member", table.other.seat)
    expect(marrow.locator("#offline")).to_contain_text("no longer has a seat")
    expect(marrow.get_by_role("link")).to_have_text("To your campaigns")
    left = marrow.content() + marrow.evaluate("JSON.stringify(sessionStorage)")
    assert [word for word in ("the key", "another key", "Marrow", "Toll") if word in left] == []


@pytest.mark.parametrize("has_socket", [True, False])
def test_joining_in_a_second_tab_leaves_the_dashboard_the_gms(table, gm, has_socket):
    wire = Wire(gm)
    second = gm.context.new_page()
    second.goto(invitation(table))
    second.get_by_label("Your name").fill("Cy")
    tap(second, "Join")
    second.wait_for_url("**/c/**")
    wire.cut()
    if has_socket:
        wire.mend()
    table.player.do("send-line", text="/w GM a secret")
    expect(entries(gm).last).to_contain_text("a secret")
    expect(gm.locator("#connection")).to_have_text("Live" if has_socket else "Delayed")
    say(gm, "Roll for it.")
    assert str(table.last_entry()) == "GM: Roll for it."

    go(gm, "Settings")
    expect(gm.get_by_role("button", name="Save settings")).to_be_visible()
    go(second, "Room")
    say(live(second), "Hello.")
    assert str(table.last_entry()) == "Cy: Hello."
    expect(second.get_by_role("log")).not_to_contain_text("a secret")
