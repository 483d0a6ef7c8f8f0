from playwright.sync_api import expect

from characters import ledger
from tests.browser.people import (
    PHONE,
    aim_at,
    choose,
    entries,
    go,
    has_sd,
    latest,
    live,
    pick,
    prompt,
    queued,
    roller,
    tap,
    toast,
    unfold,
)


def ask(page, target="Toll Captain", button="Ask the GM"):
    pick(page, "Negotiation")
    aim_at(page, target)
    tap(page, button)
    expect(prompt(page)).to_contain_text("Waiting for")


def test_just_talk_rolls_at_once_for_free(table, gm, ilse, dice):
    pick(ilse, "Negotiation")
    choose(ilse, "Toll Captain")
    dice.load(12)
    tap(ilse, "Just talk · free")
    expect(latest(gm)).to_contain_text("just talk: no effect on the scene")
    expect(queued(gm)).to_have_count(0)
    has_sd(gm, table.ilse, 6)


def test_an_offer_too_dear_stays_open_for_the_gm_to_lower(table, gm, ilse, dice):
    ledger.take(table.ilse, 5)
    ask(ilse)
    expect(queued(gm)).to_contain_text("DC 14 (Influence 14) 60%")
    unfold(queued(gm), "Reason")
    gm.get_by_label("Reason for a fee").select_option("it gets past a true threat")
    tap(gm, "2 SD")
    expect(prompt(ilse)).to_contain_text("because it gets past a true threat")
    expect(ilse.get_by_role("button", name="Needs 2 SD; you have 1")).to_be_disabled()

    unfold(queued(gm), "who cannot afford it")
    tap(gm, "1 SD")
    dice.load(9)
    tap(ilse, "Pay 1 SD and roll")
    expect(latest(gm)).to_contain_text("14 Success")
    has_sd(ilse, table.ilse, 0)


def test_the_gm_changes_the_terms_on_the_card(gm, ilse, dice):
    ask(ilse)
    unfold(queued(gm), "difficulty")
    choose(queued(gm), "Untargeted")
    gm.get_by_label("Move the DC").fill("+2")
    choose(queued(gm), "Advantage")
    tap(gm, "Free")
    expect(prompt(ilse)).to_contain_text("DC 16 (untargeted, GM +2)")
    dice.load(3, 11)
    tap(ilse, "Roll for free")
    expect(latest(gm)).to_contain_text("16 Success")


def test_declining_withdrawing_and_waiving_cost_nothing(table, gm, ilse, marrow):
    before = entries(marrow).count()
    ask(ilse)
    tap(gm, "Decline")
    expect(latest(ilse)).to_contain_text("was not rolled: the GM declined")
    ask(ilse)
    tap(gm, "2 SD")
    expect(prompt(ilse)).to_contain_text("The GM asks 2 SD")
    tap(ilse, "Withdraw")
    expect(queued(gm)).to_have_count(0)
    ask(ilse)
    tap(gm, "No roll needed")
    expect(latest(marrow)).to_contain_text("No roll needed")
    expect(entries(marrow)).to_have_count(before + 1)
    has_sd(gm, table.ilse, 6)


def test_a_request_waits_through_an_absent_gm_and_a_restart(venue, table, ilse, server):
    ask(ilse)
    server.stop()
    server.start()
    gm = venue.seat(table.gm, PHONE)
    tap(gm, "1 SD")
    expect(prompt(live(ilse))).to_contain_text("The GM asks 1 SD")
    ilse.reload()
    expect(prompt(ilse)).to_contain_text("The GM asks 1 SD")


def test_a_new_card_shows_on_every_gm_page(gm, ilse):
    go(gm, "Characters")
    live(gm)
    ask(ilse)
    expect(gm.get_by_role("link", name="1 waiting")).to_be_visible()
    expect(gm).to_have_title("(1) Characters · The Toll Bridge · Checkroom")


def test_the_second_of_two_taps_is_told_what_happened(venue, table, gm, ilse):
    ask(ilse)
    expect(queued(gm)).to_be_visible()
    stale = venue.seat(table.gm)
    stale.route_web_socket("**/live/**", lambda socket: None)
    stale.route("**/catch-up/**", lambda route: None)
    stale.reload()
    tap(gm, "1 SD")
    expect(prompt(ilse)).to_contain_text("The GM asks 1 SD")
    tap(stale, "2 SD")
    expect(toast(stale)).to_contain_text("just been offered at 1 SD")
    expect(prompt(ilse)).to_contain_text("The GM asks 1 SD")


def test_someone_with_no_sheet_becomes_a_card(gm, marrow, dice):
    pick(marrow, "Attack")
    aim_at(marrow, "Someone else…")
    marrow.get_by_label("Who?").fill("the ferryman")
    tap(marrow, "Ask the GM")
    tap(gm, "Let them roll")
    expect(queued(gm).get_by_role("alert")).to_have_text("Type the Agility of the ferryman.")
    gm.get_by_label("Their Agility").fill("12")
    tap(gm, "Let them roll")
    dice.load(7)
    tap(marrow, "Roll for free")
    expect(latest(gm)).to_contain_text("Attack against the ferryman")
    expect(latest(marrow)).to_contain_text("against their Agility 12 Success")


def test_the_gm_names_a_fee_that_nobody_asked_for(table, gm, ilse, dice):
    tap(gm, "Roll for Ilse")
    pick(gm, "Deception")
    aim_at(gm, "Toll Captain")
    tap(roller(gm), "1 SD")
    dice.load(10)
    tap(ilse, "Pay 1 SD and roll")
    expect(latest(gm)).to_contain_text("DC 15 (Wisdom 15)")
    has_sd(ilse, table.ilse, 5)


def test_swaying_another_player_needs_their_consent(gm, ilse, marrow, dice):
    ask(ilse, "Marrow", "Ask their player")
    tap(marrow, "No thanks")
    expect(latest(ilse)).to_contain_text("Marrow did not agree")

    ask(ilse, "Marrow", "Ask their player")
    tap(marrow, "Let them roll")
    tap(gm, "Free")
    dice.load(11)
    tap(ilse, "Roll for free")
    expect(latest(marrow)).to_contain_text("Negotiation against Marrow not binding")


def test_attacking_another_player_needs_no_consent(ilse, marrow, dice):
    pick(marrow, "Attack")
    aim_at(marrow, "Ilse")
    dice.load(8)
    tap(marrow, "Roll")
    expect(latest(ilse)).to_contain_text("DC 13 (Agility 13) 13 Success")


def test_an_offer_shows_the_intent_and_the_effect_that_would_be_paid_for(venue, table, gm):
    table.player.do("new-move", table.ilse, name="Scorn", pick="ability:Influence", effect="2d6")
    page = venue.seat(table.player, PHONE)
    pick(page, "Scorn")
    aim_at(page, "Toll Captain")
    page.get_by_label("Intent").fill("Stand aside")
    tap(page, "Ask the GM")
    tap(gm, "2 SD")
    expect(prompt(page)).to_contain_text("The GM asks 2 SD")
    expect(prompt(page)).to_contain_text("Stand aside")
    expect(prompt(page)).to_contain_text("2d6 damage")
