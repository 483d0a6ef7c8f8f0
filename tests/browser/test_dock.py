"""The dock is one thing at a time, and what it shows is what rolls."""

import pytest
from playwright.sync_api import expect

from checks.moves.move import Move
from tests.browser.link import Link
from tests.browser.people import (
    DESKTOP,
    PHONE,
    aim_at,
    choose,
    entries,
    go,
    latest,
    live,
    main_button,
    open_options,
    panel,
    pick,
    play,
    preview,
    prompt,
    queued,
    roll_for,
    tap,
    tool,
)
from tests.checks import taps
from tests.checks.moves.fights import ambush
from tests.tables import sd
from tests.turns.fights import start, step

CUT_OFF = """() => [...document.querySelectorAll(".roller :is(button, label, select)")]
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().right > innerWidth)
    .map((each) => each.textContent)"""
ROWS = "all => new Set(all.map((each) => each.getBoundingClientRect().top)).size"


@pytest.fixture
def quill(table):
    made = table.character(table.player, "Quill", (8, 12, 11, 16, 14, 10))
    table.player.do("choose-character", character=table.ilse)
    return made


def playing(page):
    return page.locator("#playing").get_by_role("button", pressed=True, include_hidden=True)


def test_back_restores_no_choice_that_the_panel_does_not_show(table, ilse, dice):
    pick(ilse, "Attack")
    aim_at(ilse, "Toll Captain")
    open_options(ilse)
    choose(ilse, "Advantage")
    go(ilse, "Rules")
    ilse.go_back()
    pick(live(ilse), "Strength")
    dice.load(12)
    tap(ilse, "Roll")
    expect(latest(ilse).locator(".what")).to_have_text("Ilse Strength")


def test_back_never_parts_a_character_from_their_privacy(venue, table, quill, dice):
    table.player.do("choose-audience", roller=table.ilse, audience="blind")
    page = venue.seat(table.player)
    go(page, "Rules")
    go(page, "Room")
    with page.expect_response("**/playing/"):
        play(live(page), "Quill")
    page.go_back()
    page.go_back()
    shown = playing(live(page)).get_attribute("aria-label")
    pick(page, "Strength")
    dice.load(12)
    tap(page, {"Ilse": "Roll blind", "Quill": "Roll"}[shown])
    expect(latest(page)).to_contain_text(f"{shown} Strength")
    assert table.last_roll().audience == {"Ilse": "blind", "Quill": "public"}[shown]


def test_privacy_shows_at_once_on_every_pick_however_slow_the_link(venue, table, dice):
    table.player.do("choose-audience", roller=table.ilse, audience="private")
    page = venue.seat(table.player)
    with Link(page).holding_requests("**/{audience,controls,preview}/**"):
        pick(page, "Strength")
        roll_for(page, "Public")
        pick(page, "Wisdom")
        expect(page.locator(".roller")).not_to_contain_text("private", use_inner_text=True)
        dice.load(12)
        tap(page, "Roll")
        expect(latest(page)).to_contain_text("Ilse Wisdom")
    assert table.last_roll().audience == "public"


def test_a_half_typed_line_does_not_pass_to_another_character(venue, table, quill):
    table.player.do("choose-audience", roller=table.ilse, audience="private")
    page = venue.seat(table.player, PHONE)
    page.get_by_label("Say something").fill("1d20 # pocket the key")
    table.gm.do("remove-character", table.ilse)
    expect(page.locator("#gone")).to_be_visible()
    tap(page, "Send")
    expect(page.get_by_label("Say something")).to_have_value("1d20 # pocket the key")
    assert not table.campaign.entries.filter(record__isnull=False)
    tap(page, "Go on")
    expect(page.get_by_role("link", name="Quill: sheet")).to_be_visible()


def test_a_saved_heal_keeps_its_helping_from_its_first_use(venue, table):
    taps.rewrite(table.marrow, training={table.skill("Medicine").key: 1})
    table.other.do("new-move", table.marrow, name="Tend", pick=table.pick("Medicine"), helping="on")
    page = venue.seat(table.other, PHONE)
    pick(page, "Tend")
    aim_at(page, "Ilse")
    tap(page, "Roll")
    expect(latest(page)).to_contain_text("Passive 16 against DC 14 (uncontested) No roll needed")


@pytest.mark.parametrize(
    ("terms", "button", "card"),
    [
        ({"pick": "ability:Influence", "stakes": "talk"}, "Just talk · free", "just talk"),
        ({"pick": "action:attack", "target_ability": "Wisdom"}, "Roll", "against their Wisdom"),
        ({"pick": "ability:Agility", "target_ability": "Wisdom"}, "Roll", "against their Wisdom"),
    ],
)
def test_a_move_keeps_the_terms_that_wait_for_a_target(venue, table, dice, terms, button, card):
    table.player.do("new-move", table.ilse, name="Feint", **terms)
    page = venue.seat(table.player, PHONE)
    pick(page, "Feint")
    aim_at(page, "Toll Captain")
    dice.load(12)
    tap(page, button)
    expect(latest(page)).to_contain_text(card)


def test_a_move_that_is_edited_while_it_is_open_costs_what_its_button_says(venue, table, dice):
    jab = {"pick": "action:attack", "ability": "Agility"}
    table.player.do("new-move", table.ilse, name="Jab", **jab)
    page = venue.seat(table.player)
    pick(page, "Jab")
    aim_at(page, "Toll Captain")
    table.gm.do("edit-move", table.ilse, move=Move(name="Jab"), name="Lunge", sd_cost=2, **jab)
    expect(page.locator("#chips")).to_contain_text("Lunge · 2 SD")
    expect(panel(page)).to_contain_text("Ilse · Lunge")
    dice.load(12)
    tap(page, "Roll")
    expect(latest(page)).to_contain_text("Lunge against Toll Captain")
    assert sd(table.ilse) == 6


def test_a_spell_asks_for_its_cost_and_its_heading_chooses_its_kind(table, marrow, dice):
    tap(marrow, "Spell")
    marrow.get_by_label("Kind of spell").select_option(label="Healing spell")
    expect(main_button(marrow)).to_have_text("Choose a target")
    aim_at(marrow, "Ilse", "Marrow")
    expect(marrow.get_by_role("button", name="Choose its cost")).to_be_disabled()
    choose(marrow, "1 SD")
    expect(preview(marrow)).to_contain_text("DC 14 (uncontested)")
    dice.load(12, 3)
    tap(marrow, "Pay 1 SD and roll")
    expect(latest(marrow).locator(".aim b")).to_have_text(["Ilse", "Marrow"])


def test_a_button_that_may_no_longer_ask_waits_for_the_server_s_word(ilse):
    pick(ilse, "Attack")
    aim_at(ilse, "Someone else…")
    expect(main_button(ilse)).to_have_text("Ask the GM")
    with Link(ilse).holding_requests("**/preview/**"):
        aim_at(ilse, "Toll Captain")
        expect(main_button(ilse)).to_be_disabled()
    expect(main_button(ilse)).to_have_text("Roll")
    expect(main_button(ilse)).to_be_enabled()


def test_on_a_phone_choices_wrap_in_two_rows_and_none_is_cut_off(venue, table):
    ambush(table)
    for number in range(8):
        table.npc(f"Watchman of the Gate {number}")
        table.player.do("new-move", table.ilse, name=f"Trick {number}", pick="action:attack")
    page = venue.seat(table.player, PHONE)
    assert page.locator("#chips button").filter(visible=True).evaluate_all(ROWS) == 2
    for name in ("Attack", "Spell", "More…"):
        expect(page.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
    for name in ("Negotiation", "Spell attack", "Trick 7"):
        pick(page, name)
        assert page.locator("#targets > *").filter(visible=True).evaluate_all(ROWS) == 2
        assert page.evaluate(CUT_OFF) == []
        expect(main_button(page)).to_be_in_viewport(ratio=1)


def test_a_term_explains_itself(ilse):
    pick(ilse, "Wisdom")
    tap(preview(ilse), "proficient")
    expect(ilse.locator("#explanation")).to_contain_text("a bonus is added")


def test_a_3d6_ability_says_what_to_roll_under(venue, roll_under):
    page = venue.seat(roll_under.player, PHONE)
    expect(page.get_by_role("button", name="Charisma")).to_contain_text("under 13")


def test_tab_from_roll_leaves_the_feed_where_it_is(table, ilse, dice):
    dice.always(9)
    for _ in range(12):
        table.other.do("send-line", text="1d6", character=table.marrow)
    expect(ilse.locator(".entry.roll")).to_have_count(12)
    pick(ilse, "Strength")
    main_button(ilse).focus()
    for _ in range(6):
        ilse.keyboard.press("Tab")
        expect(latest(ilse)).to_be_in_viewport()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_prompt_waits_for_the_panel_and_can_be_put_aside(venue, table, dice, device):
    page = venue.seat(table.player, device)
    pick(page, "Agility")
    taps.call(table, "Wisdom", table.ilse)
    expect(prompt(page).get_by_role("button", name="Open")).to_be_visible()
    expect(page.locator(".primary").filter(visible=True)).to_have_text(["Roll"])
    dice.load(5, 6)
    tap(page, "Roll")
    expect(page.locator(".primary").filter(visible=True)).to_have_text(["Roll Wisdom"])
    tap(page, "Later")
    expect(page.locator(".abilities")).to_be_visible()
    tap(page, "Open")
    tap(page, "Roll Wisdom")
    expect(latest(page)).to_contain_text("Ilse Wisdom")


def test_the_dock_follows_a_turn_or_a_prompt_unless_it_is_in_use(venue, table, quill):
    start(table, table.marrow, quill, table.ilse)
    page = venue.seat(table.player)
    step(table)
    expect(playing(page)).to_have_accessible_name("Quill")
    page.get_by_label("Say something").fill("1d20")
    step(table)
    expect(page.locator("[data-has-turn]")).to_have_accessible_name("Ilse")
    expect(playing(page)).to_have_accessible_name("Quill")
    page.get_by_label("Say something").fill("")
    taps.call(table, "Wisdom", table.ilse)
    expect(playing(page)).to_have_accessible_name("Ilse")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_oldest_request_s_prices_stay_in_view_whatever_else_is_open(venue, table, device):
    for ability in ("Wisdom", "Agility", "Strength"):
        taps.call(table, ability, table.ilse, table.marrow)
    start(table, table.captain, table.ilse)
    taps.ask(table, note="Let us cross. " * 14)
    taps.roll(table, table.other, table.marrow, "Coercion", target=table.captain)
    gm = venue.seat(table.gm, device)
    price = queued(gm, "Negotiation").get_by_role("button", name="2 SD")
    expect(price).to_be_in_viewport(ratio=1)
    tap(gm, "Call for a roll")
    expect(tool(gm).get_by_role("button", name="Call it")).to_be_in_viewport(ratio=1)
    expect(price).to_be_in_viewport(ratio=1)
    if device is DESKTOP:
        assert tool(gm).bounding_box()["x"] < gm.locator("#feed").bounding_box()["x"]
    tap(queued(gm, "Negotiation"), "2 SD")
    expect(queued(gm, "Coercion").get_by_role("button", name="2 SD")).to_be_in_viewport(ratio=1)


def test_a_removed_character_s_panel_passes_to_nobody_as_the_table_goes_on(venue, table, quill):
    page = venue.seat(table.player)
    pick(page, "Strength")
    table.gm.do("remove-character", table.ilse)
    expect(page.locator("#gone")).to_be_visible()
    for name in ("Jab", "Lunge"):  # by the second answer, the page has taken the first
        with page.expect_response("**/controls/"):
            table.gm.do("new-move", quill, name=name, pick="action:attack")
    expect(page.locator("#gone")).to_be_visible()
    tap(page, "Go on")
    expect(page.get_by_role("link", name="Quill: sheet")).to_be_visible()


def test_an_aimed_move_s_panel_follows_an_edit_of_its_effect(venue, table):
    jab = {"name": "Jab", "pick": "action:attack"}
    table.player.do("new-move", table.ilse, effect="1d4", **jab)
    page = venue.seat(table.player)
    pick(page, "Jab")
    aim_at(page, "Toll Captain")
    expect(page.locator("#roller[data-stale]")).to_have_count(0)
    table.gm.do("edit-move", table.ilse, move=Move(name="Jab"), effect="3d12", **jab)
    expect(preview(page)).to_contain_text("3d12")


def test_a_button_of_a_closed_panel_sends_nothing(table, ilse, dice):
    ilse.locator("[data-verb='Just talk']").dispatch_event("click")
    pick(ilse, "Strength")
    dice.load(12)
    tap(ilse, "Roll")
    expect(entries(ilse).filter(has=ilse.locator(".what"))).to_have_count(1)


def test_a_shut_drawer_s_panel_holds_back_no_prompt_of_the_gm_s(table, gm):
    tap(gm, "Roll for Toll Captain")
    pick(gm, "Strength")
    gm.keyboard.press("Escape")
    expect(tool(gm)).to_be_hidden()
    table.player.do("send-line", text="/w GM I pocket the key", character=table.ilse)
    expect(prompt(gm).get_by_role("button", name="Answer")).to_be_visible()


def test_a_cost_in_other_digits_is_on_the_button_before_it_is_paid(table, ilse, dice):
    pick(ilse, "Strength")
    open_options(ilse)
    with Link(ilse).holding_requests("**/preview/**"):
        ilse.get_by_label("SD cost").fill("٢")
        expect(main_button(ilse)).to_be_disabled()
    dice.load(12)
    tap(ilse, "Pay 2 SD and roll")
    assert sd(table.ilse) == 4


def test_a_redraw_leaves_the_options_where_they_were_scrolled(table, marrow):
    pick(marrow, "Attack")
    open_options(marrow)
    body = marrow.locator(".roll-body")
    scrolled = body.evaluate("body => (body.scrollTop = body.scrollHeight, body.scrollTop)")
    assert scrolled
    table.other.do("new-move", table.marrow, name="Jab", pick="action:attack")
    expect(marrow.locator("#picks")).to_contain_text("Jab")
    assert body.evaluate("body => body.scrollTop") == scrolled


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_an_intent_that_a_prompt_broke_into_comes_back_once(venue, table, dice, device):
    page = venue.seat(table.player, device)
    pick(page, "Negotiation")
    aim_at(page, "Toll Captain")
    page.get_by_label("Intent").fill("Let us cross")
    taps.call(table, "Wisdom", table.ilse)
    tap(page, "Open")
    dice.load(5, 6)
    tap(page, "Roll Wisdom")
    expect(latest(page)).to_contain_text("Ilse Wisdom")
    pick(page, "Negotiation")
    aim_at(page, "Toll Captain")
    tap(page, "Just talk · free")
    expect(latest(page)).to_contain_text("Let us cross")
    pick(page, "Negotiation")
    expect(page.get_by_label("Intent")).to_have_value("")


def test_a_preview_on_its_way_outlasts_the_table_s_chatter(table, ilse):
    pick(ilse, "Strength")
    open_options(ilse)
    with Link(ilse).holding_replies("**/preview/**") as held:
        ilse.get_by_label("Modifier", exact=True).fill("3")
        held.wait()
        for words in ("Hurry", "Up"):
            table.other.do("send-line", text=words, character=table.marrow)
            expect(latest(ilse)).to_contain_text(words)
        held.pop(0)()
        expect(preview(ilse)).to_contain_text("+3")


def test_a_preview_on_its_way_is_asked_for_again_if_the_odds_change(table, ilse):
    pick(ilse, "Strength")
    open_options(ilse)
    with Link(ilse).holding_replies("**/preview/**") as held:
        ilse.get_by_label("Modifier", exact=True).fill("3")
        held.wait()
        table.gm.do("add-condition", table.ilse, name="Shaken", modifier=-1)
        held.wait(2)
    expect(preview(ilse)).to_contain_text("Shaken")
