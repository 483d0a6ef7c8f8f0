"""The 3d6 demo's fight of four against six, in which nobody does a sum."""

import random
import re

from playwright.sync_api import expect

from campaigns.models import Campaign
from campaigns.panels import Board
from hosting import demo
from tests.browser.people import (
    PHONE,
    aim_at,
    choose,
    main_button,
    open_options,
    pick,
    press,
    preview,
    prompt,
    roller,
    say,
    tap,
    tool,
)
from tests.browser.test_access import EVERY_RULE, violations
from tests.browser.test_moves import newest_card
from tests.checks.moves.fights import give_numbers
from tests.transfer.moving import sit
from turns.fight import fight_on


def test_a_move_by_formula_is_made_and_rolled_on_a_phone(venue, table, gm, marrow, dice):
    give_numbers(table, table.marrow, THAC0=18, Breath=17)
    give_numbers(table, table.captain, AC=4)
    table.gm.do("open-sheet", table.captain)
    tap(marrow, "More…")
    tap(marrow, "Moves…")
    tap(marrow, "New move")
    form = tool(marrow)
    expect(form.get_by_label("Goal")).to_be_hidden()
    form.get_by_label("Name").fill("Longsword")
    form.get_by_label("Check").select_option("formula")
    expect(form.get_by_label("SD cost")).to_be_hidden()
    form.get_by_label("Roll", exact=True).fill("1d20 + 1")
    form.get_by_label("Goal").fill("@THAC0 − @target.AC")
    form.get_by_label("Effect", exact=True).fill("1d8 + @Strength.mod")
    assert violations(marrow, EVERY_RULE) == []
    marrow.screenshot(path="/tmp/fs/form.png")
    tap(form, "Save the move")

    pick(marrow, "Longsword")
    expect(main_button(marrow)).to_have_text("Choose a target")
    aim_at(marrow, "Toll Captain")
    expect(preview(marrow)).to_contain_text("14 or more 1d8 + 3 (Strength modifier) damage 40%")
    [armour] = table.campaign.characters.get(is_npc=True).counters
    table.gm.do("change-counter", table.captain, counter=armour.key, amount="+1")
    expect(preview(marrow)).to_contain_text("45%")
    open_options(marrow)
    expect(roller(marrow).locator("#roll-options input:visible")).to_have_count(0)
    marrow.screenshot(path="/tmp/fs/panel.png")
    dice.load(12, 4)
    tap(marrow, "Roll")
    expect(newest_card(marrow).locator(".verdict")).to_have_text("Hit")
    marrow.screenshot(path="/tmp/fs/hit.png")

    tap(gm, "Call for a roll")
    tool(gm).get_by_label("Check", exact=True).select_option("formula")
    expect(tool(gm).get_by_label("Set the DC")).to_be_hidden()
    tool(gm).get_by_label("Formula and goal").fill("1d20 >= @Breath")
    gm.screenshot(path="/tmp/fs/call.png")
    tap(gm, "Call it")
    dice.load(9)
    tap(prompt(marrow), "Roll Breath")
    expect(newest_card(marrow)).to_contain_text("needs 17 (Breath) or more 9 Failure")
    dice.always(3)
    say(marrow, "3x 4d6kh3")
    expect(newest_card(marrow).locator(".total")).to_have_text(["9"] * 3)
    marrow.screenshot(path="/tmp/fs/save.png")


WEAPONS = {"Wren": "Dagger", "Osric": "Axe", "Aldith": "Mace", "Fenn": "Sling"}


def test_four_fight_six_to_the_end_by_taps_alone(venue, monkeypatch):
    luck = random.Random(5)
    monkeypatch.setattr("checks.dice.die", lambda sides: luck.randint(1, sides))
    list(demo.seat_links(""))
    campaign = Campaign.objects.get(key="demo-3d6")
    sit(campaign, "GM").do("start-scene", campaign.scenes.get(title="The guardroom"))
    gm = venue.seat(sit(campaign, "GM"))
    players = {name: venue.seat(sit(campaign, name), PHONE) for name in WEAPONS}

    def standing(*, is_npc):
        stage = campaign.characters.filter(on_stage=True, is_npc=is_npc)
        return [each.name for each in stage if not each.is_down]

    assert (len(standing(is_npc=False)), len(standing(is_npc=True))) == (4, 6)
    press(gm.get_by_role("button", name="Burning oil"))
    for page in players.values():
        tap(prompt(page), "Roll Breath")
    expect(gm.locator(".queue")).to_contain_text("All in.")
    gm.screenshot(path="/tmp/fs/tally.png")
    tap(gm, "Done")
    tap(gm, "Turn order")
    choose(tool(gm), "Formula")
    tool(gm).get_by_role("textbox", name="Formula").fill("1d10")
    tap(tool(gm), "Start the fight")

    turn, n = gm.locator("#panel-turn"), 0
    while standing(is_npc=True) and standing(is_npc=False):
        name = fight_on(Board(campaign)).current.name
        expect(turn.locator(".turn-line b")).to_have_text(name)
        if page := players.get(name):
            pick(page, WEAPONS[name])
            aim_at(page, standing(is_npc=True)[-1])
            page.screenshot(path="/tmp/fs/aim.png")
            tap(page, "Roll")
        else:
            press(turn.locator(".move button, button.move").first)
            expect(gm.locator("[aria-busy=true]")).to_have_count(0)
            if main_button(gm).is_visible():  # its last victim is down
                aim_at(gm, standing(is_npc=False)[0])
                gm.screenshot(path="/tmp/fs/gmaim.png")
                tap(tool(gm), "Roll")
                gm.keyboard.press("Escape")
        rolled = campaign.entries.filter(kind="move").latest("pk")
        card = gm.locator(f"#e-{rolled.key}")
        expect(card.locator(".verdict")).to_have_text(re.compile("Hit|Miss"))
        print(rolled.facts["sentence"])
        if rolled.facts.get("effect"):
            tap(card, "Apply")
        n += 1
        if n == 9:
            gm.screenshot(path="/tmp/fs/gm.png")
            players["Osric"].screenshot(path="/tmp/fs/osric.png")
        tap(turn, "Next")
    assert not standing(is_npc=True)
