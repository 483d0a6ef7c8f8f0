import pytest
from playwright.sync_api import expect

from tests.browser.people import (
    DESKTOP,
    PHONE,
    choose,
    latest,
    main_button,
    open_options,
    pick,
    play,
    prompt,
    roller,
    tap,
    unfold,
)

WITH_KEYBOARD = {"width": 360, "height": 330}


def test_the_feed_and_the_roll_controls_share_one_screen(marrow, dice):
    dice.load(16)
    tap(marrow, "Agility")
    tap(marrow, "Roll")
    expect(latest(marrow)).to_contain_text("Success")
    tap(marrow, "Agility")
    for part in (latest(marrow), main_button(marrow)):
        expect(part).to_be_in_viewport(ratio=1)
    assert marrow.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_minus_three_by_touch_alone(marrow, dice):
    pick(marrow, "Strength")
    open_options(marrow)
    for _ in range(3):
        marrow.locator(".field-modifier").get_by_role("button", name="One less").tap()
    dice.load(10)
    main_button(marrow).tap()
    expect(latest(marrow)).to_contain_text("−3 modifier")


def test_the_keyboard_covers_neither_the_field_nor_its_button(marrow):
    marrow.get_by_label("Say something").focus()
    marrow.set_viewport_size(WITH_KEYBOARD)
    expect(marrow.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)
    marrow.get_by_label("Say something").blur()

    pick(marrow, "Coercion")
    choose(marrow, "Toll Captain")
    marrow.get_by_label("Intent").click()
    expect(marrow.get_by_label("Intent")).to_be_in_viewport(ratio=1)
    expect(main_button(marrow)).to_be_in_viewport(ratio=1)


def test_the_gm_s_queue_works_on_a_phone(venue, table):
    gm = venue.seat(table.gm, PHONE)
    for person, character in ((table.player, table.ilse), (table.other, table.marrow)):
        person.do("roll", character, pick=table.pick("Coercion"), target=table.captain)
    oldest = gm.locator(".queue .prompt", has_text="Ilse")
    expect(gm.locator(".queue .prompt")).to_have_count(2)
    expect(oldest.get_by_role("button", name="Free")).to_be_in_viewport(ratio=1)
    unfold(oldest, "difficulty")
    choose(oldest, "Advantage")
    tap(oldest, "1 SD")
    expect(oldest).to_contain_text("Offered at 1 SD")


@pytest.fixture
def crowded(venue, table, dice):
    """A player with two characters and saved dice, who has just attacked."""
    table.character(table.player, "Quill", (8, 12, 11, 16, 14, 10))
    table.player.seat.play(table.ilse.key)
    table.player.do("new-move", table.ilse, name="Rapier", effect="1d8+1")
    dice.always(12)
    page = venue.seat(table.player, PHONE)
    pick(page, "Attack")
    choose(page, "Toll Captain")
    tap(page, "Roll")
    expect(latest(page)).to_contain_text("Attack against Toll Captain")
    return page


def test_the_newest_card_and_one_main_button_stay_in_view_while_prompts_wait(table, crowded):
    for ability in ("Wisdom", "Agility", "Strength"):
        table.gm.do("call-roll", pick=f"ability:{ability}", characters=table.ilse)
    expect(prompt(crowded)).to_have_count(3)
    oldest = prompt(crowded, "Wisdom")
    lines = prompt(crowded).locator("h2").all()
    for part in (latest(crowded), oldest.locator(".primary"), *lines):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(crowded.locator(".primary").filter(visible=True)).to_have_count(1)
    crowded.locator(".badge").click()
    expect(prompt(crowded, "Agility").locator(".primary")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("field", ["Say something", "Modifier"])
def test_an_iphone_s_keyboard_covers_neither_the_newest_card_nor_the_button(crowded, field):
    if field == "Modifier":
        pick(crowded, "Attack")
        open_options(crowded)
    crowded.get_by_label(field, exact=field == "Modifier").focus()
    button = main_button(crowded) if field == "Modifier" else crowded.locator("#line [type=submit]")
    crowded.evaluate("""() => {
        Object.defineProperty(visualViewport, "height", { value: 330 });
        visualViewport.dispatchEvent(new Event("resize"));
    }""")
    for part in (latest(crowded), button, crowded.locator(":focus")):
        expect(part).to_be_in_viewport(ratio=0.99)
        box = part.bounding_box()
        assert box["y"] + box["height"] <= 330


def test_the_dock_opens_after_a_pick_and_can_be_put_away(marrow):
    expect(main_button(marrow)).to_be_hidden()
    pick(marrow, "Strength")
    tap(marrow, "Back to the picks")
    expect(main_button(marrow)).to_be_hidden()


def test_the_dock_makes_way_for_the_price_and_for_a_new_move(marrow):
    pick(marrow, "Coercion")
    choose(marrow, "Toll Captain")
    tap(marrow, "Ask the GM")
    expect(main_button(marrow)).to_be_hidden()

    pick(marrow, "Attack")
    open_options(marrow)
    tap(marrow, "Save as a move")
    marrow.locator("#tool").get_by_label("Name").fill("Maul")
    tap(marrow, "Save the move")
    expect(marrow.get_by_role("button", name="Maul")).to_be_in_viewport(ratio=0.99)


def test_the_remembered_target_is_in_view_and_its_long_name_whole(venue, table, dice):
    names = [f"Watchman of the Lower Toll Bridge at Saltmarsh Ferry, no. {n}" for n in range(1, 6)]
    guards = [table.npc(name, (10,) * 6) for name in names]
    dice.load(3)
    table.player.do("roll", table.ilse, pick="action:attack", ability="Agility", target=guards[-1])
    page = venue.seat(table.player, PHONE)
    pick(page, "Attack")
    chosen = page.locator("#targets :checked + span")
    expect(chosen).to_have_text(names[-1])
    expect(chosen).to_be_in_viewport(ratio=0.99)
    assert chosen.evaluate(
        "s => s.scrollWidth <= s.clientWidth && s.scrollHeight <= s.clientHeight"
    )


def test_the_best_skill_s_chip_comes_first(venue, roll_under):
    ranks = {"Ancient History": 1, "Direction Sense": 1, "Disguise": 1, "Tumbling": 4}
    roll_under.character(roll_under.player, "Wren", (12,) * 6, ranks)
    page = venue.seat(roll_under.player, PHONE)
    play(page, "Wren")
    expect(page.get_by_role("button", name="Tumbling")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_name_is_never_cut_and_never_widens_the_room(venue, table, device):
    person = table.join("Cy")
    table.character(person, "W" * 60, (10,) * 6)
    for page in (venue.seat(table.other, device), venue.seat(person, device)):
        name = page.locator(".roller-who > a")
        assert name.evaluate("a => a.scrollWidth <= a.clientWidth")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_refusal_stands_beside_its_field(marrow):
    pick(marrow, "Strength")
    open_options(marrow)
    roller(marrow).locator("[name=modifier]").fill("a lot")
    main_button(marrow).tap()
    expect(marrow.locator(".field-modifier [data-refusal]")).to_be_in_viewport()
