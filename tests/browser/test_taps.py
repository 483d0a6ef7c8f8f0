"""What each common thing costs in taps, counted by the browser. Typing is free."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from campaigns.actions import links
from tests.browser.people import (
    DESKTOP,
    PHONE,
    aim_at,
    choose,
    go,
    has_sd,
    latest,
    live,
    overrule,
    pick,
    press,
    prompt,
    roller,
    tap,
    tool,
    victim,
)
from tests.checks.moves.fights import ambush, give_hp, hp
from tests.turns.fights import arm, guards, step

pytestmark = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])

COUNT = (
    "addEventListener('pointerdown', () => sessionStorage.taps = +sessionStorage.taps + 1, true)"
)


def counted(page):
    page.add_init_script(COUNT)
    page.evaluate(COUNT)
    return page


@contextmanager
def taps(page, expected):
    page.evaluate("sessionStorage.taps = 0")
    yield
    assert int(page.evaluate("sessionStorage.taps")) == expected


def test_making_a_campaign_and_joining_it(venue, device):
    gm = counted(venue.visitor(device, permissions=["clipboard-read"]))
    gm.goto(links.make_link(None))
    tap(gm, "Start hosting")
    expect(gm.get_by_label("Campaign name")).to_be_focused()
    with taps(gm, 3):
        gm.keyboard.type("The Inner Gate")
        choose(gm, "3d6 roll-under")
        tap(gm, "Make campaign")
        expect(live(gm).locator(".first-steps")).to_contain_text("links work only on this computer")
        tap(gm, "Copy invitation")

    player = counted(venue.visitor(device))
    player.goto(gm.evaluate("navigator.clipboard.readText()"))
    with taps(player, 2):
        player.get_by_label("Your name").click()
        player.keyboard.type("Ana")
        tap(player, "Join")
        expect(latest(gm)).to_contain_text("Ana joined")
        live(player)


def test_checks_and_attacks(venue, table, dice, device):
    page = counted(venue.seat(table.player, device))
    dice.load(2, 3, 4, 5)
    with taps(page, 2):
        tap(page, "Agility")
        tap(page, "Roll")
        expect(latest(page)).to_contain_text("3 Failure")
    with taps(page, 1):
        tap(page, "Roll Agility again")
        expect(latest(page)).to_contain_text("4 Failure")
    with taps(page, 3):
        tap(page, "Attack")
        choose(page, "Toll Captain")
        tap(page, "Roll")
        expect(latest(page)).to_contain_text("5 Failure")
    page.reload()
    with taps(live(page), 2):
        tap(page, "Attack")
        tap(page, "Roll")
        expect(latest(page)).to_contain_text("Attack against Toll Captain")
        expect(latest(page)).to_contain_text("6 Failure")


def test_spells_talk_and_contests(venue, table, dice, device):
    page = counted(venue.seat(ambush(table).caster, device))
    dice.always(2)
    with taps(page, 5):
        tap(page, "Fire fan · 3 SD")
        aim_at(page, "Guard", "Scout", "Archer")
        tap(page, "Pay 3 SD and roll")
        expect(latest(page).locator(".aim b")).to_have_text(["Guard", "Scout", "Archer"])
    pick(page, "Illusion")
    choose(page, "0 SD")
    tap(page, "Roll")
    expect(page.locator("#chips [data-pick='action:illusion']:not(#last)")).to_be_visible()
    with taps(page, 4):
        tap(page, "Spell")
        aim_at(page, "Toll Captain")
        choose(page, "2 SD")
        tap(page, "Pay 2 SD and roll")
        expect(latest(page)).to_contain_text("Illusion against Toll Captain")

    page = counted(venue.seat(table.player, device))
    with taps(page, 3):
        pick(page, "Negotiation")
        aim_at(page, "Guard")
        tap(page, "Just talk · free")
        expect(latest(page)).to_contain_text("Negotiation against Guard just talk")
    with taps(page, 5):
        pick(page, "Strength")
        choose(page, "Contest")
        aim_at(page, "Scout")
        tap(page, "Challenge")
        tap(page, "Lock in")
        expect(prompt(page)).to_contain_text("Ilse ready")


def test_answering_pricing_paying_and_voiding(venue, table, dice, device):
    gm, player = (counted(venue.seat(person, device)) for person in (table.gm, table.player))
    dice.always(10)
    table.gm.do("call-roll", pick="ability:Wisdom", characters=table.ilse)
    with taps(player, 1):
        tap(player, "Roll Wisdom")
        expect(latest(player)).to_contain_text("12 Failure")
    tap(gm, "Done")

    with taps(player, 3):
        pick(player, "Negotiation")
        choose(player, "Toll Captain")
        tap(player, "Ask the GM")
    with taps(gm, 1):
        tap(gm, "2 SD")
        expect(prompt(player)).to_contain_text("The GM asks 2 SD")
    with taps(player, 1):
        tap(player, "Pay 2 SD and roll")
        has_sd(gm, table.ilse, 4)
    with taps(gm, 2):
        overrule(gm.locator(".roll", has_text="Negotiation"), "Void")
        has_sd(player, table.ilse, 6)


def test_resting_the_party(venue, table, device):
    table.player.do("spend", table.ilse, amount=4)
    gm = counted(venue.seat(table.gm, device))
    with taps(gm, 2):
        tap(gm, "Rest…")
        tap(gm, "Rest")
        has_sd(gm, table.ilse, 6)


def test_giving_a_player_a_new_link(venue, table, device):
    gm = counted(venue.seat(table.gm, device))
    with taps(gm, 2):
        if device is PHONE:
            tap(gm, "Party")
        else:
            go(gm, "Invite")
        tap(gm, "New link for Ana")
        link = tool(gm).get_by_label("Seat link", exact=True).input_value()
    laptop = venue.visitor()
    laptop.goto(link)
    tap(laptop, "Take this seat")
    expect(roller(laptop)).to_contain_text("Ilse")


def test_catching_up(venue, table, dice, server, device):
    page = counted(venue.seat(table.player, device))
    with taps(page, 0):
        server.stop()
        dice.load(9)
        table.other.do("roll", table.marrow, pick="ability:Wisdom")
        server.start()
        expect(latest(page)).to_contain_text("9 Failure")


def test_a_round_of_four_against_six(venue, either, dice, device):
    party = [either.ilse, either.marrow]
    party += [either.character(either.other, name, (10,) * 6) for name in ("Odo", "Quill")]
    npcs = [either.captain, *guards(either, 5)]
    for character in party + npcs:
        give_hp(either, character, 20)
    for npc in npcs:
        arm(either, npc)
    is_d20 = either.campaign.system == "d20"
    gm = counted(venue.seat(either.gm, device))
    turn = gm.locator("#panel-turn")

    dice.always(2)
    with taps(gm, 3):
        tap(gm, "Turn order")
        choose(tool(gm), "Wisdom")
        tap(tool(gm), "Start the fight")
        expect(turn).to_contain_text("Round 1")
    either.gm.do("end-fight")
    expect(turn).to_be_hidden()

    dice.load(*[2] * 4, *[20] * 6) if is_d20 else dice.load(*[6] * 12, *[1] * 18)
    with taps(gm, 14):
        tap(gm, "Turn order")
        tap(tool(gm), "Start the fight")
        for npc, target in zip(npcs, party + party, strict=False):
            button = victim(gm, npc.name, "Spear", target.name)
            expect(button).to_be_in_viewport(ratio=1)
            dice.load(*((20,) if is_d20 else (1, 1, 2)), 4)
            press(button)
            expect(turn.get_by_role("button", name="Apply and next")).to_be_in_viewport(ratio=1)
            expect(latest(gm)).to_be_in_viewport()
            tap(turn, "Apply and next")
        expect(turn.locator("form.aims")).to_have_count(0)
        for _ in party:  # each player ends their own
            step(either)
        expect(turn).to_contain_text("Round 2")
    assert hp(*party) == [10, 10, 15, 15]
