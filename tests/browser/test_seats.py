from playwright.sync_api import expect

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
    before = entries(ilse).count()
    say(marrow, "She has gone.")
    expect(entries(marrow).last).to_contain_text("She has gone.")
    expect(entries(ilse)).to_have_count(before)
    assert ilse.reload().status == 404


def test_the_table_sees_who_is_online(venue, table, gm):
    row = gm.locator(f"#party-{table.ilse.key}")
    expect(row).to_contain_text("away")
    page = venue.seat(table.player)
    expect(row).to_contain_text("online")
    page.close()
    expect(row).to_contain_text("away")
