"""From the host link to the first results, with nothing prepared."""

from playwright.sync_api import expect

from campaigns.actions import links
from tests.browser.people import (
    DESKTOP,
    MOVING,
    PHONE,
    choose,
    follow,
    latest,
    live,
    open_options,
    pick,
    preview,
    prompt,
    queued,
    roller,
    tap,
)


def make_campaign(venue, system):
    gm = venue.visitor(**MOVING)
    gm.goto(links.make_link(None))
    tap(gm, "Start hosting")
    gm.get_by_label("Campaign name").fill("The Toll Bridge")
    choose(gm, system)
    tap(gm, "Make campaign")
    return live(gm), gm.get_by_label("Invitation", exact=True).input_value()


def join_and_open_sheet(venue, invitation, name, character, device=DESKTOP):
    page = venue.visitor(device, **MOVING)
    page.goto(invitation)
    page.get_by_label("Your name").fill(name)
    tap(page, "Join")
    follow(page, "Make a character")
    page.get_by_label("Name", exact=True).fill(character)
    return page


def save(page):
    tap(page, "Save character")
    expect(roller(page)).to_be_visible()
    live(page)


def test_a_d20_table_climbs_and_negotiates(venue, dice):
    gm, invitation = make_campaign(venue, "d20 with Source Dice")

    climber = join_and_open_sheet(venue, invitation, "Ben", "Marrow", PHONE)
    climber.get_by_label("Agility", exact=True).fill("13")
    expect(climber.locator("#sheet-Agility")).to_contain_text("+1 to rolls")
    save(climber)

    talker = join_and_open_sheet(venue, invitation, "Ana", "Ilse")
    talker.get_by_label("Influence", exact=True).fill("16")
    tap(talker, "Choose…")
    for label in ("Negotiation", "Lore", "Proficient in Strength", "Proficient in Wisdom"):
        talker.get_by_label(label).check()
    expect(talker.locator("#skills")).to_contain_text("(Persuasion) +5")
    save(talker)

    everyone = (gm, climber, talker)
    for page in everyone:
        page.evaluate("window.neverReloaded = true")

    dice.load(16)
    tap(climber, "Agility")
    expect(preview(climber)).to_contain_text("DC 17")
    expect(preview(climber)).to_contain_text("25% 1/4")
    tap(climber, "Roll")
    for page in everyone:
        expect(latest(page)).to_contain_text("Marrow Agility")
        expect(latest(page)).to_contain_text("16 +1 Agility · DC 17 17 Success")

    gm.get_by_label("New NPC").fill("Toll Captain")
    tap(gm, "Add")
    pick(talker, "Negotiation")
    choose(talker, "Toll Captain")
    talker.get_by_label("Intent").fill("Let us cross.")
    tap(talker, "Ask the GM")

    expect(queued(gm)).to_contain_text("Let us cross.")
    expect(gm).to_have_title("(1) The Toll Bridge · Checkroom")
    gm.get_by_label("Their Influence").fill("19")
    tap(gm, "2 SD")
    expect(prompt(talker)).to_contain_text("The GM asks 2 SD")
    expect(climber.locator("body")).not_to_contain_text("Let us cross.")
    dice.load(15)
    tap(talker, "Pay 2 SD and roll")

    for page in everyone:
        expect(latest(page)).to_contain_text("Ilse Negotiation against Toll Captain −2 SD")
        expect(latest(page)).to_contain_text("20 Success")
        expect(page.locator("#panel-party li", has_text="Ilse")).to_contain_text("4/6")
        assert page.evaluate("window.neverReloaded")
    expect(latest(gm)).to_contain_text("DC 19 (Influence 19), only you see this")
    for page in (climber, talker):
        expect(latest(page).locator(".result")).to_have_text(
            "15 +3 Influence +2 proficient · against their Influence 20 Success"
        )
        assert "Influence 19" not in page.content()


def test_a_3d6_table_plays_both_disguises(venue, dice):
    gm, invitation = make_campaign(venue, "3d6 roll-under")

    trained = join_and_open_sheet(venue, invitation, "Ana", "Ilse")
    trained.get_by_label("Charisma", exact=True).fill("13")
    tap(trained, "Choose…")
    trained.get_by_label("Disguise").fill("2")
    expect(trained.locator("#skills")).to_contain_text("Disguise −1 · target 14")
    save(trained)
    untrained = join_and_open_sheet(venue, invitation, "Ben", "Marrow", PHONE)
    untrained.get_by_label("Charisma", exact=True).fill("11")
    save(untrained)
    everyone = (gm, trained, untrained)

    for faces, ending in (((4, 4, 5), "13 Success"), ((4, 5, 5), "14 Failure")):
        pick(trained, "Disguise")
        expect(preview(trained)).to_contain_text("under 14 84% 181/216")
        dice.load(*faces)
        tap(trained, "Roll")
        for page in everyone:
            expect(latest(page)).to_contain_text(f"+2 ranks −1 skill needs under 14 {ending}")

    for faces, ending in (((3, 3, 3), "9 Success"), ((3, 3, 4), "10 Failure")):
        pick(untrained, "Disguise")
        expect(untrained.get_by_label("Difficulty")).to_have_value("0")
        untrained.get_by_role("button", name="One less").tap()
        expect(preview(untrained)).to_contain_text("under 10 38% 3/8")
        dice.load(*faces)
        tap(untrained, "Roll")
        for page in everyone:
            expect(latest(page)).to_contain_text(f"−1 Unfavorable needs under 10 {ending}")

    pick(trained, "Disguise")
    open_options(trained)
    for page in everyone:
        for word in ("SD", "dvantage", "ontest", "assive"):
            expect(page.locator("main")).not_to_contain_text(word)
