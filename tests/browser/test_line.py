import pytest
from playwright.sync_api import expect

from tests.browser.link import Link
from tests.browser.people import latest, live, press, say, tap, toast, tool


def line(page):
    return page.get_by_label("Say something")


def test_free_dice_show_every_die_and_chat_stays_text(gm, ilse, dice):
    dice.load(1, 3, 6, 5)
    say(ilse, "4d6kh3 + 2 # burn")
    expect(latest(gm).get_by_role("img")).to_have_count(4)
    expect(latest(gm).get_by_role("img", name="d6: 1, dropped")).to_be_visible()
    expect(latest(gm).locator(".total")).to_have_text("16")
    say(ilse, "My d20 hates me <img src=x onerror=alert(1)>")
    expect(latest(gm)).to_contain_text("Ilse My d20 hates me <img src=x onerror=alert(1)>")


def test_a_refusal_points_at_the_place_and_keeps_the_text(marrow):
    line(marrow).fill("/r 1d20 + Str")
    tap(marrow, "Send")
    expect(marrow.locator("#line .error mark")).to_have_text("S")
    expect(line(marrow)).to_have_value("/r 1d20 + Str")


def test_the_up_arrow_recalls(ilse):
    say(ilse, "first")
    say(ilse, "second")
    line(ilse).fill("half a thought")
    for key, text in (("Up", "second"), ("Up", "first"), ("Down", "second")):
        line(ilse).press(f"Arrow{key}")
        expect(line(ilse)).to_have_value(text)
    line(ilse).press("ArrowDown")
    expect(line(ilse)).to_have_value("half a thought")


def test_a_phone_builds_a_formula_with_no_keyboard(marrow, dice):
    tap(marrow, "Dice and whispers")
    for term in ("d6", "d6", "d8", "−1", "−1", "−1"):
        tap(marrow, term)
    expect(line(marrow)).to_have_value("2d6+1d8-3")
    dice.load(2, 3, 8)
    tap(marrow, "Send")
    expect(latest(marrow).locator(".total")).to_have_text("10")
    expect(marrow.locator("#tray")).to_be_hidden()


def test_a_saved_roll_is_one_tap(gm, marrow, dice):
    tap(marrow, "More…")
    tap(marrow, "Moves…")
    tap(tool(marrow), "New move")
    tool(marrow).get_by_label("Name").fill("Longsword")
    tool(marrow).get_by_label("Effect", exact=True).fill("1d8+3")
    tap(tool(marrow), "Save the move")
    dice.load(5)
    marrow.get_by_role("button", name="Longsword").click()
    expect(latest(gm)).to_contain_text("Marrow Longsword")
    expect(latest(gm).locator(".total")).to_have_text("8")


def test_a_held_back_line_is_one_tap_from_a_roll_or_chat(marrow, dice):
    dice.load(2, 5)
    for button, shown in (("Roll 2d6 + 3 in public", "10"), ("Send as chat", "2d6+3 damage")):
        line(marrow).fill("2d6+3  damage")
        tap(marrow, "Send")
        expect(line(marrow)).to_have_value("2d6+3  damage")
        tap(marrow, button)
        expect(latest(marrow)).to_contain_text(shown)
        expect(line(marrow)).to_have_value("")
        expect(marrow.locator("#line .error")).to_have_count(0)


def test_the_tray_adds_to_the_formula_and_not_to_its_comment(marrow):
    line(marrow).fill("1d20+2d6[a #1] adv # fire d6")
    tap(marrow, "Dice and whispers")
    for term in ("d6", "d4", "+1"):
        tap(marrow, term)
    expect(line(marrow)).to_have_value("1d20+3d6[a #1]+1d4+1 adv # fire d6")
    line(marrow).fill("/r d20 - 1d4 bless")
    tap(marrow, "d4")
    expect(line(marrow)).to_have_value("/r d20 - 1d4+1d4 bless")


def test_a_held_back_line_is_kept_apart_while_the_next_is_half_typed(ilse):
    with Link(ilse).holding_replies() as held:
        line(ilse).fill("d20 hates me")
        line(ilse).press("Enter")
        held.wait()
        line(ilse).fill("and so")
    expect(toast(ilse)).to_have_text("Not sent. To roll at once next time, put # before the words.")
    expect(ilse.locator("#unsent button")).to_have_text("Not sent: d20 hates me")
    expect(line(ilse)).to_have_value("and so")


def test_a_right_to_left_label_leaves_the_sum_in_order(ilse, dice):
    dice.load(5)
    say(ilse, "1d8[אש]-2+3")
    lefts = (
        latest(ilse)
        .locator(".what")
        .evaluate(
            """what => {
            const text = [...what.childNodes].find((node) => node.data?.includes("1d8"));
            return [..."8א2+3"].map((character) => {
                const range = new Range();
                range.setStart(text, text.data.indexOf(character));
                range.setEnd(text, range.startOffset + 1);
                return range.getBoundingClientRect().left;
            });
        }"""
        )
    )
    assert lefts == sorted(set(lefts))


def test_a_half_typed_line_outlives_a_reload_and_a_sent_one_does_not(ilse):
    line(ilse).fill("I was about to")
    ilse.reload()
    expect(line(ilse)).to_have_value("I was about to")
    say(live(ilse), "Never mind.")
    ilse.reload()
    expect(line(live(ilse))).to_have_value("")


@pytest.mark.parametrize(
    ("typed", "built"),
    [
        ("I sneak", "2d20 # I sneak"),
        ("dodge 3 arrows", "2d20 # dodge 3 arrows"),
        ("/gr I sneak", "/gr 2d20 # I sneak"),
        ("/w GM I sneak", "/w GM I sneak"),
    ],
)
def test_the_tray_puts_dice_before_words_and_leaves_a_whisper_one(ilse, typed, built):
    line(ilse).fill(typed)
    tap(ilse, "Dice and whispers")
    tap(ilse, "d20")
    tap(ilse, "d20")
    expect(line(ilse)).to_have_value(built)


@pytest.mark.parametrize("has_arrived", [True, False])
def test_a_line_under_way_outlives_a_reload_and_is_said_once(table, ilse, has_arrived):
    with Link(ilse).never_answering(arrives=has_arrived) as held:
        line(ilse).fill("Wait for me")
        line(ilse).press("Enter")
        held.wait()
        ilse.reload()
    expect(toast(ilse)).to_contain_text("went through" if has_arrived else "did not go through")
    expect(line(ilse)).to_have_value("" if has_arrived else "Wait for me")
    line(ilse).press("Enter")
    expect(latest(ilse)).to_contain_text("Wait for me")
    assert table.campaign.entries.filter(kind="chat").count() == 1


def test_a_line_typed_while_a_held_back_one_is_being_sent_follows_it(ilse):
    line(ilse).fill("d20 hates me")
    tap(ilse, "Send")
    with Link(ilse).holding_replies() as held:
        press(ilse.get_by_role("button", name="Send as chat"))
        held.wait()
        line(ilse).fill("and so do you")
        line(ilse).press("Enter")
    expect(latest(ilse)).to_contain_text("and so do you")


@pytest.mark.parametrize("has_gone", [False, True])
def test_a_reload_keeps_the_voice_of_a_half_typed_line(table, gm, has_gone):
    gm.get_by_label("Speak as").select_option(label="As Toll Captain")
    line(gm).fill("Halt")
    if has_gone:
        table.gm.do("remove-character", table.captain)
    gm.reload()
    expect(live(gm).locator("#voice :checked")).to_have_text("As Toll Captain")
    line(gm).press("Enter")
    if has_gone:
        expect(toast(gm)).to_contain_text("no longer there")
        expect(line(gm)).to_have_value("Halt")
    else:
        expect(latest(gm)).to_contain_text("Toll Captain Halt")
