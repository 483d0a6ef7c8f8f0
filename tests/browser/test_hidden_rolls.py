from playwright.sync_api import expect

from tests.browser.people import (
    aim_at,
    choose,
    entries,
    follow,
    go,
    latest,
    live,
    main_button,
    overrule,
    panel,
    pick,
    roll_for,
    roller,
    say,
    tap,
)


def roll_as(page, audience):
    pick(page, "Agility")
    roll_for(page, audience)
    main_button(page).click()
    expect(panel(page)).to_be_hidden()


def test_a_private_roll_is_revealed_in_its_place(gm, ilse, marrow, dice):
    dice.load(17)
    roll_as(ilse, "Private")
    expect(latest(ilse)).to_contain_text("18 Success")
    say(gm, "Meanwhile…")
    expect(latest(marrow)).to_contain_text("Meanwhile…")
    expect(marrow.locator(".roll")).to_have_count(0)

    overrule(gm.locator(".roll"), "Reveal")
    expect(entries(marrow)).to_contain_text(["18 Success", "Meanwhile…", "revealed Ilse’s Agility"])
    pushed = entries(marrow).all_inner_texts()
    marrow.reload()
    assert entries(marrow).all_inner_texts() == pushed


def test_a_blind_roll_tells_the_roller_only_that_they_rolled(gm, ilse, dice):
    dice.load(17)
    roll_as(ilse, "Blind")
    expect(latest(gm)).to_contain_text("18 Success")
    expect(latest(ilse).locator(".result")).to_have_text(
        "?Rolled blind. Only the GM sees the result."
    )
    overrule(latest(gm), "Reveal")
    expect(ilse.locator(".roll")).to_contain_text("18 Success")


def test_a_secret_roll_for_a_player_sends_them_no_frame(venue, table, gm, dice):
    page, frames = venue.seat(table.player), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.reload()
    say(live(page), "Ready.")
    expect(latest(page)).to_contain_text("Ready.")
    frames.clear()

    tap(gm, "Roll for Ilse")
    dice.load(5)
    roll_as(gm, "Secret")
    expect(latest(gm)).to_contain_text("6 Failure")
    say(gm, "Carry on.")
    expect(latest(page)).to_contain_text("Carry on.")
    [frame] = filter(None, frames)
    assert frame.count("<article") == 1


def test_an_npc_s_numbers_are_revealed_later(gm, ilse, dice):
    tap(gm, "Roll for Toll Captain")
    pick(gm, "Attack")
    aim_at(gm, "Ilse")
    dice.load(11)
    tap(roller(gm), "Roll")
    expect(latest(ilse).locator(".result")).to_have_text("13 Hits Ilse")
    overrule(latest(gm), "Reveal the numbers")
    expect(ilse.locator(".roll .result")).to_have_text(
        "11 +2 Agility · DC 13 (Agility 13) 13 Hits Ilse"
    )


def test_the_gm_views_as_a_player(table, gm, ilse, marrow, dice):
    table.npc("Scout", off_stage=True)
    go(gm, "Invite")
    follow(gm, "View as Ana")
    live(gm)
    dice.load(9, 10)
    roll_as(marrow, "Private")
    expect(latest(marrow)).to_contain_text("10 Failure")
    pick(ilse, "Attack")
    choose(ilse, "Toll Captain")
    tap(ilse, "Roll")
    for page in (gm, ilse):
        expect(latest(page)).to_contain_text("Attack against Toll Captain")
    assert entries(gm).all_inner_texts() == entries(ilse).all_inner_texts()
    assert "Scout" not in gm.content()


def test_a_player_s_privacy_outlives_a_look_at_another_page(gm, ilse, marrow, dice):
    dice.load(3, 17)
    roll_as(ilse, "Private")
    go(ilse, "History")
    go(ilse, "Room")
    pick(ilse, "Strength")
    tap(roller(ilse), "Roll privately")
    expect(latest(gm)).to_contain_text("17")
    say(gm, "Moving on.")
    expect(latest(marrow)).to_contain_text("Moving on.")
    expect(marrow.locator(".entry.roll")).to_have_count(0)


def test_an_npc_s_secrecy_outlives_closing_its_roll_form(gm, dice):
    dice.load(3, 17)
    tap(gm, "Roll for Toll Captain")
    roll_as(gm, "Secret")
    expect(latest(gm)).to_contain_text("once revealed, players see only the total")
    gm.keyboard.press("Escape")
    tap(gm, "Roll for Toll Captain")
    pick(gm, "Strength")
    tap(roller(gm), "Roll in secret")
    expect(gm.locator(".entry.roll .hush")).to_have_text(["secret", "secret"])
    gm.keyboard.press("Escape")
    tap(gm, "Roll for Ilse")
    pick(gm, "Strength")
    expect(main_button(gm)).to_have_text("Roll")


def test_privacy_chosen_in_one_tab_covers_another_tab_s_typed_dice(table, gm, ilse, dice):
    second = ilse.context.new_page()
    second.goto(ilse.url)
    pick(live(second), "Strength")
    roll_for(second, "Private")
    expect(ilse.locator("#privacy")).to_have_text("private")
    dice.load(5)
    say(ilse, "1d8")
    expect(latest(gm)).to_contain_text("Ilse 1d8 private")


def test_again_and_a_duplicate_keep_an_npc_s_secrecy(table, gm, dice):
    dice.load(3, 17)
    tap(gm, "Roll for Toll Captain")
    roll_as(gm, "Public")
    expect(latest(gm)).to_contain_text("Toll Captain Agility")
    pick(gm, "Strength")
    roll_for(gm, "Secret")
    gm.keyboard.press("Escape")
    tap(gm, "Again for Toll Captain")
    expect(latest(gm)).to_contain_text("Toll Captain Agility secret")
    table.gm.do("duplicate-npc", table.captain)
    tap(gm, "Roll for Toll Captain 2")
    expect(gm.locator("#privacy")).to_have_text("secret")
