"""An edit is never lost, and a stale form undoes nothing."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.link import Link, Wire, until
from tests.browser.people import PHONE, follow, go, live, tap, toast, tool, unfold
from tests.characters.sheets import keys, save
from tests.checks.taps import fresh, house_rules


def open_sheet(page, character):
    page.goto(reverse("edit-sheet", args=[character.campaign.key, character.key]))
    return live(page)


def read_sheet(page, character):
    page.goto(character.get_absolute_url())
    return live(page)


def score(page, ability="Wisdom"):
    return page.get_by_label(ability, exact=True)


def unsaved(page):
    return page.get_by_text("Not saved yet").locator("visible=true")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def is_in_the_room(page):
    expect(page.get_by_role("log")).to_be_visible()
    page.wait_for_load_state()


def test_back_then_save_keeps_what_the_gm_ticked_meanwhile(table, ilse):
    open_sheet(ilse, table.ilse)
    ilse.get_by_label("Deception").uncheck()
    score(ilse, "Agility").fill("15")
    press(ilse, "Save sheet")
    is_in_the_room(ilse)
    save(table.gm, table.ilse, agility=8, disciplines=keys(table, "Negotiation", "Lore"))
    ilse.go_back()
    expect(ilse.get_by_label("Lore")).to_be_checked()
    expect(unsaved(ilse)).to_have_count(0)
    score(ilse).fill("18")
    press(ilse, "Save sheet")
    is_in_the_room(ilse)
    saved = fresh(table.ilse)
    assert (saved.scores["Agility"], saved.scores["Wisdom"]) == (8, 18)
    assert set(saved.training) == set(keys(table, "Negotiation", "Lore"))


def test_an_open_sheet_follows_the_table_around_what_is_typed(table, ilse):
    open_sheet(ilse, table.ilse)
    score(ilse).fill("18")
    score(ilse, "Strength").fill("11")
    score(ilse, "Strength").fill("10")
    save(table.gm, table.ilse, strength=3, wisdom=4)
    table.gm.do("remove-skill", table.skill("Deception"))
    expect(ilse.get_by_label("Deception")).to_have_count(0)
    expect(score(ilse, "Strength")).to_have_value("3")
    expect(score(ilse)).to_have_value("18")
    press(ilse, "Save sheet")
    is_in_the_room(ilse)
    saved = fresh(table.ilse)
    assert (saved.scores["Strength"], saved.scores["Wisdom"]) == (3, 18)
    assert list(saved.training) == keys(table, "Negotiation")


def test_a_value_changed_back_during_a_slow_save_counts(table, ilse):
    open_sheet(ilse, table.ilse)
    score(ilse).fill("18")
    ilse.get_by_label("Deception").uncheck()
    with Link(ilse).holding_replies() as held:
        press(ilse, "Save sheet")
        held.wait()
        score(ilse).fill("11")
        ilse.get_by_label("Deception").check()
        press(ilse, "Save sheet")
    is_in_the_room(ilse)
    saved = fresh(table.ilse)
    assert (saved.scores["Wisdom"], len(saved.training)) == (11, 2)


def test_what_is_typed_during_a_slow_save_stays_on_the_page_unsaved(table, ilse):
    open_sheet(ilse, table.ilse)
    score(ilse).fill("18")
    with Link(ilse).holding_replies() as held:
        press(ilse, "Save sheet")
        held.wait()
        score(ilse).fill("11")
    expect(toast(ilse)).to_contain_text("Save again")
    ilse.reload()
    expect(score(ilse)).to_have_value("11")
    expect(unsaved(ilse)).to_be_visible()
    assert fresh(table.ilse).scores["Wisdom"] == 18


def test_a_corrected_save_of_a_new_character_makes_no_twin(table, ilse):
    ilse.goto(table.player.url("new-character"))
    ilse.get_by_label("Name").fill("Wern")
    score(ilse).fill("15")
    with Link(ilse).holding_replies() as held:
        press(ilse, "Save character")
        held.wait()
        ilse.get_by_label("Name").fill("Wren")
        press(ilse, "Save character")
    is_in_the_room(ilse)
    made = table.player.seat.characters.all()
    assert [(c.name, c.scores["Wisdom"]) for c in made] == [("Ilse", 11), ("Wren", 15)]
    ilse.go_back()
    expect(ilse.get_by_label("Name")).to_have_value("")


def test_an_edit_outlives_a_failed_save_leaving_and_the_tab(table, marrow):
    open_sheet(marrow, table.marrow)
    score(marrow).fill("18")
    marrow.get_by_label("Perception").uncheck()
    with Link(marrow).losing_requests():
        press(marrow, "Save sheet")
    expect(unsaved(marrow)).to_be_in_viewport()
    go(marrow, "Room")
    later = marrow.context.new_page()
    marrow.close()
    open_sheet(later, table.marrow)
    expect(score(later)).to_have_value("18")
    expect(later.locator("#sheet-Wisdom")).to_contain_text("+4 to rolls")
    expect(later.get_by_label("Perception")).not_to_be_checked()
    expect(unsaved(later)).to_be_in_viewport()
    press(later, "Save sheet")
    is_in_the_room(later)
    assert list(fresh(table.marrow).training) == keys(table, "Athletics")


def test_a_save_whose_reply_was_lost_is_found_out_and_leaves_no_draft(table, ilse):
    ilse.goto(table.player.url("new-character"))
    live(ilse).get_by_label("Name").fill("שרה")
    with Link(ilse).losing_replies():
        press(ilse, "Save character")
    expect(toast(ilse)).to_contain_text("went through")
    expect(ilse.get_by_role("heading", level=1)).to_contain_text("שרה")
    expect(unsaved(ilse)).to_have_count(0)
    made = table.player.seat.characters.last()
    expect(unsaved(open_sheet(ilse, made))).to_have_count(0)
    table.gm.do("remove-character", made)
    expect(toast(ilse)).to_contain_text("no longer there")


def test_a_hand_over_keeps_its_choice_while_the_sheet_changes(table, gm):
    unfold(open_sheet(gm, table.ilse), "More for")
    gm.get_by_label("Played by").select_option(label="Ben")
    save(table.player, table.ilse, wisdom=3)
    expect(score(gm)).to_have_value("3")
    press(gm, "Hand over")
    expect(gm.get_by_role("heading", name="The party")).to_be_visible()
    assert fresh(table.ilse).seat == table.other.seat


def test_a_draft_can_be_discarded(table, ilse):
    open_sheet(ilse, table.ilse)
    score(ilse).fill("18")
    ilse.reload()
    tap(ilse, "Discard")
    expect(score(ilse)).to_have_value("11")
    expect(ilse.locator("#sheet-Wisdom")).to_contain_text("0 to rolls")
    ilse.reload()
    expect(score(live(ilse))).to_have_value("11")
    expect(unsaved(ilse)).to_have_count(0)


def test_a_level_typed_before_the_first_roll_is_not_dropped_in_silence(table, ilse, dice):
    open_sheet(ilse, table.ilse)
    ilse.get_by_label("Level").fill("3")
    dice.load(10)
    table.player.do("roll", table.ilse, pick="ability:Agility")
    ilse.reload()
    press(ilse, "Save sheet")
    expect(ilse.get_by_role("alert")).to_contain_text("Set it back to 1")
    ilse.get_by_label("Level").fill("1")
    press(ilse, "Save sheet")
    is_in_the_room(ilse)


def test_a_ticked_rule_outlives_a_visit_to_the_disciplines_and_undoes_no_other(table, gm):
    go(gm, "Settings")
    gm.get_by_label("Modifiers round down").check()
    follow(gm, "Edit the disciplines")
    expect(toast(gm)).to_contain_text("Your changes to Settings are not saved yet")
    follow(gm, "Back to Settings")
    expect(unsaved(gm)).to_be_visible()
    with Wire(gm).holding_frames():
        house_rules(table, "naturals_decide")
        press(gm, "Save settings")
        expect(toast(gm)).to_contain_text("Settings saved")
    assert fresh(table.campaign).house_rules == ["naturals_decide", "round_down"]
    expect(unsaved(gm)).to_have_count(0)


def test_a_skill_keeps_its_draft_when_its_tool_is_closed(table, gm):
    gm.goto(table.gm.url("skills"))
    tap(gm, "Edit Lore")
    tool(gm).get_by_label("Name").fill("Legends")
    tool(gm).get_by_label("Either").check()
    tap(gm, "Close")
    tap(gm, "Edit Lore")
    expect(tool(gm).get_by_label("Either")).to_be_checked()
    expect(unsaved(gm)).to_be_visible()
    press(gm, "Save")
    expect(tool(gm)).to_be_hidden()
    assert table.skill("Legends").aim == "T/U"


def test_a_sheet_a_ledger_and_the_campaigns_name_stay_current(table, gm, ilse):
    table.player.do("spend", table.ilse, amount=4)
    read_sheet(gm, table.ilse)
    ilse.goto(table.player.url("ledger", table.ilse))
    tap(gm, "Rest…")
    tap(gm, "Rest")
    expect(gm.locator(".pool")).to_contain_text("6/6")
    expect(ilse.get_by_role("row").nth(1)).to_contain_text(
        "Restored by the GM +4 6", use_inner_text=True
    )
    expect(ilse.locator("time:empty")).to_have_count(0)
    table.gm.do("change-settings", name="The Ford")
    expect(ilse.get_by_role("link", name="The Ford")).to_be_visible()
    expect(ilse).to_have_title("Ilse’s SD · The Ford · Checkroom")


def test_save_is_in_reach_all_down_a_sheet_on_a_phone(venue, either):
    page = open_sheet(venue.seat(either.other, PHONE), either.marrow)
    for field in (page.get_by_label("Name"), score(page, "Constitution"), score(page)):
        field.focus()
        expect(page.get_by_role("button", name="Save sheet")).to_be_in_viewport(ratio=1)
        assert field.bounding_box()["y"] + 44 <= page.locator(".save-bar").bounding_box()["y"]


def save_and_leave(page, button, *, arrives=True):
    """Before the reply. Returns another tab, which knows only what the browser has stored."""
    with Link(page).never_answering(arrives=arrives) as held:
        press(page, button)
        held.wait()
        page.goto("/healthz")
    return page.context.new_page()


def test_a_new_character_after_leaving_early_is_another_character(table, ilse):
    ilse.goto(table.player.url("new-character"))
    ilse.get_by_label("Name").fill("Wren")
    score(ilse).fill("15")
    later = save_and_leave(ilse, "Save character")
    with later.expect_response("**/receipts/**"):
        later.goto(table.player.url("new-character"))
    expect(live(later).get_by_label("Name")).to_have_value("")
    later.get_by_label("Name").fill("Quill")
    press(later, "Save character")
    is_in_the_room(later)
    made = [(c.name, c.scores["Wisdom"]) for c in table.player.seat.characters.all()]
    assert made == [("Ilse", 11), ("Wren", 15), ("Quill", 10)]


def test_a_value_saved_as_the_page_left_never_undoes_a_newer_one(table, ilse):
    score(open_sheet(ilse, table.ilse)).fill("18")
    later = save_and_leave(ilse, "Save sheet")
    save(table.gm, table.ilse, wisdom=4)
    # Not even by a Save that comes before the page has learnt what became of the first.
    with Link(later).holding_replies("**/receipts/**") as held:
        open_sheet(later, table.ilse)
        held.wait()
        expect(score(later)).to_have_value("4")
        score(later, "Agility").fill("9")
        press(later, "Save sheet")
        is_in_the_room(later)
    scores = fresh(table.ilse).scores
    assert (scores["Wisdom"], scores["Agility"]) == (4, 9)
    until(later, lambda: "draft:" not in later.evaluate("Object.keys(localStorage).join()"))


def test_a_save_that_never_arrived_is_still_a_draft(table, ilse):
    score(open_sheet(ilse, table.ilse)).fill("18")
    later = open_sheet(save_and_leave(ilse, "Save sheet", arrives=False), table.ilse)
    expect(score(later)).to_have_value("18")
    expect(unsaved(later)).to_be_visible()


def test_two_people_who_write_in_one_note_both_keep_their_words(table, gm, ilse):
    table.player.do("notes", table.ilse, player_note="Owes 5 gold.")
    for page, more in ((gm, "Cursed."), (ilse, "Has a map.")):
        tap(read_sheet(page, table.ilse), "Edit notes")
        tool(page).get_by_label("The player’s note").fill(f"Owes 5 gold.\n{more}")
    press(gm, "Save")
    expect(tool(ilse).get_by_text("Saving keeps what you both wrote")).to_be_visible()
    press(ilse, "Save")
    expect(tool(ilse)).to_be_hidden()
    assert fresh(table.ilse).player_note == "Owes 5 gold.\nCursed.\nHas a map."


def test_a_note_reworded_during_its_own_slow_save_is_not_kept_twice(table, ilse):
    tap(read_sheet(ilse, table.ilse), "Edit notes")
    note = tool(ilse).get_by_label("The player’s note")
    note.fill("Has a mpa. ")
    with Link(ilse).holding_replies() as held:
        press(ilse, "Save")
        held.wait()
        note.fill("Has a map.")
        press(ilse, "Save")
    expect(tool(ilse)).to_be_hidden()
    assert fresh(table.ilse).player_note == "Has a map."


def test_being_offline_is_seen_all_down_a_sheet(table, marrow):
    wire = Wire(open_sheet(marrow, table.marrow))
    marrow.get_by_text("More for Marrow").scroll_into_view_if_needed()
    wire.go_dark()
    expect(marrow.get_by_text("Offline: nothing gets through")).to_be_in_viewport(ratio=1)
    expect(marrow.locator("#connection")).not_to_be_in_viewport()


def test_a_new_form_that_back_restores_whole_is_new_again(table, ilse):
    """Safari keeps the page itself, with its fields as they were left."""
    ilse.goto(table.player.url("new-character"))
    live(ilse).get_by_label("Name").fill("Wren")
    with Link(ilse).never_answering() as held:
        press(ilse, "Save character")
        held.wait()
    ilse.evaluate("""() => {
      htmx.trigger("#sheet-form", "htmx:abort");
      dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    }""")
    expect(toast(ilse)).to_contain_text("went through")
    expect(ilse.get_by_label("Name")).to_have_value("")
    ilse.get_by_label("Name").fill("Quill")
    press(ilse, "Save character")
    is_in_the_room(ilse)
    assert [c.name for c in table.player.seat.characters.all()] == ["Ilse", "Wren", "Quill"]


def test_a_signed_out_browser_drops_that_seat_s_drafts(table, ilse):
    ilse.get_by_label("Say something").fill("/w GM I am the traitor")
    tap(read_sheet(ilse, table.ilse), "Edit notes")
    tool(ilse).get_by_label("The player’s note").fill("I am the traitor")
    ilse.evaluate("localStorage['draft:another-seat:/notes/'] = '{}'")
    assert "traitor" in ilse.evaluate("JSON.stringify(localStorage)")
    table.gm.do("sign-out-member", table.player.seat)
    expect(ilse.get_by_role("link", name="To your campaigns")).to_be_visible()
    assert ilse.evaluate("Object.keys(localStorage)") == ["draft:another-seat:/notes/"]
    assert "traitor" not in ilse.evaluate("JSON.stringify(sessionStorage)")
