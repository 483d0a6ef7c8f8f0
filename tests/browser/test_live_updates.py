"""What arrives by itself never gets in the way."""

from playwright.sync_api import expect

from campaigns import feed
from campaigns.changes import locked
from campaigns.chat import CHAT, Said
from campaigns.who import Who
from tests.browser.link import Link
from tests.browser.people import (
    MOVING,
    STILL,
    choose,
    entries,
    has_sd,
    latest,
    open_options,
    pick,
    prompt,
    queued,
    ready,
    roller,
    tap,
    time_stopped,
    unfold,
)


def fill_feed(table, count):
    with locked(table.campaign.pk) as campaign:
        for number in range(1, count + 1):
            feed.append(campaign, CHAT, Said(who=Who(name="Ben"), text=f"News {number}."))


def ask(table, person, character):
    person.do("roll", character, pick=table.pick("Negotiation"), target=table.captain)


def test_half_typed_text_focus_and_folds_survive_in_the_roller(table, ilse):
    pick(ilse, "Negotiation")
    choose(ilse, "Toll Captain")
    open_options(ilse)
    ilse.get_by_label("Intent").press_sequentially("Let us")
    table.npc("Smuggler")
    expect(roller(ilse)).to_contain_text("Smuggler")
    ilse.keyboard.type(" pass")
    expect(ilse.get_by_label("Intent")).to_have_value("Let us pass")
    expect(ilse.get_by_label("SD cost")).to_be_visible()
    expect(ilse.get_by_role("checkbox", name="Toll Captain")).to_be_checked()


def test_a_new_card_leaves_the_gm_s_open_card_alone(table, gm):
    ask(table, table.player, table.ilse)
    unfold(queued(gm), "difficulty")
    field = queued(gm, "Ilse").get_by_label("Set the DC")
    field.press_sequentially("1")
    button = queued(gm, "Ilse").get_by_role("button", name="2 SD")
    place = button.bounding_box()

    ask(table, table.other, table.marrow)
    expect(queued(gm)).to_have_count(2)
    assert button.bounding_box() == place
    gm.keyboard.type("8")
    expect(field).to_have_value("18")


def test_nothing_moves_while_a_finger_is_down(table, ilse):
    ask(table, table.player, table.ilse)
    ready(ilse.get_by_role("button", name="Withdraw")).hover()
    ilse.evaluate("""() => {
        const arrive = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data").get;
        Object.defineProperty(MessageEvent.prototype, "data", {
            get() {
                window.heard ||= arrive.call(this).includes("asks");
                return arrive.call(this);
            }
        });
    }""")
    ilse.clock.install()
    ilse.clock.pause_at(ilse.evaluate("Date.now()") / 1000 + 5)
    ilse.mouse.down()
    table.gm.do("offer", table.campaign.approvals.get(), revision=0, fee=2)
    ilse.wait_for_function("() => window.heard")
    expect(prompt(ilse)).to_contain_text("Waiting for the GM")
    ilse.mouse.up()
    ilse.clock.resume()
    expect(latest(ilse)).to_contain_text("Ilse withdrew")
    has_sd(ilse, table.ilse, 6)


def test_the_roller_is_not_redrawn_under_a_finger(table, ilse):
    pick(ilse, "Attack")
    with Link(ilse).holding_replies("**/controls/**") as held:
        table.npc("Smuggler")
        held.wait()
        with time_stopped(ilse):
            ilse.mouse.down()
            with ilse.expect_event("requestfinished"):
                held.release()
            ilse.clock.run_for(500)
            expect(ilse.get_by_role("checkbox", name="Smuggler")).to_have_count(0)
            ilse.mouse.up()
    expect(ilse.get_by_role("checkbox", name="Smuggler")).to_be_visible()


def test_scrolled_up_the_feed_stays_put_and_offers_new_rolls(table, ilse, dice):
    fill_feed(table, 60)
    expect(latest(ilse)).to_contain_text("News 60.")
    scroller = ilse.locator("#scroller")
    scroller.evaluate(
        """s => new Promise(done => {
            s.addEventListener("scroll", () => s.scrollTop === 100 && done());
            requestAnimationFrame(() => requestAnimationFrame(() => s.scrollTop = 100));
        })"""
    )
    dice.load(7)
    table.other.do("roll", table.marrow, pick="ability:Wisdom")
    expect(latest(ilse)).to_contain_text("Marrow")
    assert scroller.evaluate("s => s.scrollTop") == 100
    tap(ilse, "New rolls ↓")
    expect(latest(ilse)).to_be_in_viewport()


def test_a_long_game_keeps_a_bounded_page_and_can_be_scrolled_back(table, ilse):
    fill_feed(table, 420)
    expect(latest(ilse)).to_contain_text("News 420.")
    expect(entries(ilse)).to_have_count(300)
    tap(ilse, "Show earlier")
    expect(entries(ilse)).to_have_count(350)
    expect(entries(ilse).first).to_contain_text("News 71.")


def test_entries_that_scrolled_away_keep_their_height_and_their_order(table, ilse, dice):
    dice.load(7, 8)
    table.other.do("roll", table.marrow, pick="ability:Wisdom")
    shown = table.last_roll()
    table.gm.do("roll", table.captain, pick="ability:Agility", audience="secret")
    secret = table.last_roll()
    fill_feed(table, 80)
    expect(latest(ilse)).to_contain_text("News 80.")
    top = "(entry) => entry.offsetTop"
    entry = ilse.locator(f"#{latest(ilse).get_attribute('id')}")
    before = entry.evaluate(top)

    table.join("Cy")
    expect(ilse.locator(f".far > #e-{shown.key}")).to_be_attached()
    assert entry.evaluate(top) == before
    table.gm.do("void", shown)
    table.gm.do("reveal", secret)
    expect(entries(ilse)).to_contain_text(["Voided", "Toll Captain Agility", "News 1."])


def test_a_screen_reader_hears_one_short_sentence_for_a_new_roll(table, gm, dice):
    dice.load(16)
    table.player.do("roll", table.ilse, pick="ability:Agility")
    expect(gm.locator("#announcer[aria-live=polite]")).to_have_text("Ilse, Agility: 17, success.")
    expect(gm.get_by_role("log")).to_have_attribute("aria-live", "off")


def test_dice_tumble_unless_motion_is_reduced(venue, table, dice):
    def animation(page):
        return page.locator(".roll").evaluate(
            "roll => { roll.dataset.fresh = ''; "
            "return getComputedStyle(roll.querySelector('.die')).animationName; }"
        )

    dice.load(16)
    table.player.do("roll", table.ilse, pick="ability:Agility")
    assert animation(venue.seat(table.player, **MOVING)) == "tumble"
    assert animation(venue.seat(table.player, **STILL)) == "none"
