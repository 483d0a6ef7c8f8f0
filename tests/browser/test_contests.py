from playwright.sync_api import expect

from tests.browser.people import (
    aim_at,
    choose,
    has_sd,
    latest,
    open_tool,
    pick,
    prompt,
    queued,
    tap,
    unfold,
)


def challenge(page, name, target, button="Challenge"):
    pick(page, name)
    choose(page, "Contest")
    aim_at(page, target)
    tap(page, button)


def test_boosts_stay_sealed_until_both_are_in(table, gm, ilse, marrow, dice, server):
    challenge(marrow, "Strength", "Ilse")
    choose(prompt(marrow), "1 SD")
    tap(marrow, "Lock in")
    for page in (gm, ilse):
        expect(page.locator(".readiness")).to_contain_text("Marrow ready")
        has_sd(page, table.marrow, 6)

    server.stop()
    server.start()
    marrow.reload()
    expect(prompt(marrow)).to_contain_text("Your boost of 1 SD is sealed")
    tap(marrow, "Open")
    tap(marrow, "Unlock Marrow")
    choose(prompt(marrow), "2 SD")
    expect(prompt(marrow)).to_contain_text("Past the cap of 2, strain takes a boost back")
    tap(marrow, "Lock in")
    expect(prompt(ilse)).to_contain_text("Marrow ready")

    prompt(ilse).get_by_label("Roll with").select_option(label="Agility +1")
    unfold(prompt(ilse), "Advantage")
    choose(prompt(ilse), "Advantage")
    dice.load(9, 2, 15)
    tap(ilse, "Accept and lock in")
    for page in (gm, ilse, marrow):
        expect(latest(page).locator(".outcome")).to_have_text(["16 Stalemate", "16 Stalemate"])
        expect(latest(page)).to_contain_text("+2 boost")
        has_sd(page, table.marrow, 4)


def test_a_challenged_player_may_refuse(table, ilse, marrow):
    challenge(marrow, "Strength", "Ilse")
    choose(prompt(marrow), "2 SD")
    tap(marrow, "Lock in")
    expect(prompt(ilse)).to_contain_text("Marrow ready")
    tap(ilse, "Refuse")
    expect(latest(marrow)).to_contain_text("is off: Ilse refused")
    has_sd(marrow, table.marrow, 6)


def test_a_social_contest_with_an_npc_is_priced_first(table, gm, ilse, marrow, dice):
    challenge(ilse, "Negotiation", "Toll Captain", "Ask the GM")
    tap(gm, "1 SD")
    tap(ilse, "Hold 1 SD and start")
    expect(prompt(ilse).get_by_label("2 SD", exact=True)).to_have_count(0)
    choose(prompt(ilse), "1 SD")
    tap(ilse, "Lock in")
    expect(queued(gm)).to_contain_text("Ilse ready")
    choose(queued(gm), "2 SD")
    dice.load(12, 13)
    tap(gm, "Lock in Toll Captain")
    expect(latest(gm)).to_contain_text("13 +2 Influence +2 boost")
    expect(latest(marrow).locator(".contestant").last).to_have_text(
        "Toll Captain Influence 17 Loses"
    )
    has_sd(marrow, table.ilse, 4)


def test_the_gm_turns_a_request_into_a_contest(gm, ilse):
    pick(ilse, "Deception")
    choose(ilse, "Toll Captain")
    tap(ilse, "Ask the GM")
    unfold(queued(gm), "contest")
    choose(gm, "Make it a contest")
    tap(gm, "Free")
    tap(ilse, "Start the contest")
    expect(queued(gm).get_by_label("Roll with").last).to_have_value("ability:Wisdom")


def test_the_gm_names_two_sides_and_rolls_for_the_absent_one(table, gm, ilse, dice):
    def name_it():
        open_tool(gm, "Contest")
        gm.get_by_label("Who starts it").select_option(label="Ilse")
        gm.get_by_label("Against").select_option(label="Marrow")
        tap(gm, "Start the contest")

    name_it()
    tap(gm, "Cancel the contest")
    expect(latest(ilse)).to_contain_text("the GM cancelled it")

    name_it()
    tap(ilse, "Lock in")
    expect(queued(gm)).to_contain_text("Ilse ready")
    unfold(queued(gm), "If Marrow’s player is away")
    dice.load(18, 4)
    tap(gm, "Roll for Marrow, no boost")
    expect(latest(ilse)).to_contain_text("Marrow Strength rolled by the GM")
    has_sd(ilse, table.marrow, 6)
