from playwright.sync_api import expect

from tests.browser.people import (
    PHONE,
    choose,
    entries,
    latest,
    open_tool,
    prompt,
    queued,
    tap,
    tool,
    unfold,
)
from tests.checks.taps import call, fresh, house_rules
from tests.scenes.stage import prepare


def open_call(gm, check, *online):
    for name in online:
        expect(gm.locator("#panel-party li", has_text=name)).to_contain_text("online")
    tap(gm, "Call for a roll")
    tool(gm).get_by_label("Check", exact=True).select_option(label=check)


def test_a_call_waits_for_an_absent_player_and_the_gm_sees_the_tally(venue, table, gm, ilse, dice):
    open_call(gm, "Agility", "Ilse")
    expect(tool(gm).get_by_label("Ilse", exact=True)).to_be_checked()
    expect(tool(gm).get_by_label("Marrow", exact=True)).not_to_be_checked()
    choose(tool(gm), "Marrow")
    unfold(tool(gm), "More terms")
    choose(tool(gm), "Advantage")
    gm.get_by_label("Move the DC").fill("-3")
    tap(gm, "Call it")

    unfold(prompt(ilse), "Advantage")
    choose(prompt(ilse), "Disadvantage")
    dice.load(13)
    tap(ilse, "Roll Agility")
    expect(latest(ilse)).to_contain_text("advantage and disadvantage cancel")
    expect(queued(gm)).to_contain_text("Waiting for 1 of 2. 1 succeeded.")

    late = venue.seat(table.other, PHONE)
    expect(prompt(late)).to_contain_text("DC 14")
    unfold(queued(gm), "Marrow")
    dice.load(2, 3)
    tap(queued(gm), "Roll for Marrow")
    expect(latest(late)).to_contain_text("rolled by the GM")
    expect(prompt(late)).to_have_count(0)
    expect(queued(gm)).to_contain_text("All in. 1 succeeded.")
    tap(queued(gm), "Done")
    expect(queued(gm)).to_have_count(0)


def test_the_gm_waives_skips_and_cancels(gm, ilse, marrow):
    open_call(gm, "Wisdom", "Ilse", "Marrow")
    tap(gm, "Call it")
    unfold(queued(gm), "Ilse")
    tap(queued(gm), "No roll needed")
    expect(latest(ilse)).to_contain_text("The GM calls it trivial No roll needed")
    unfold(queued(gm), "Marrow")
    tap(queued(gm), "Skip")
    expect(prompt(marrow)).to_have_count(0)

    open_call(gm, "Wisdom")
    tap(gm, "Call it")
    expect(prompt(marrow)).to_be_visible()
    tap(gm, "Cancel the call")
    expect(prompt(marrow)).to_have_count(0)


def test_a_3d6_call_with_a_hidden_difficulty(venue, roll_under, dice):
    gm, player = venue.seat(roll_under.gm), venue.seat(roll_under.player, PHONE)
    open_call(gm, "Disguise", "Ilse")
    tool(gm).get_by_label("Difficulty", exact=True).fill("-1")
    choose(gm, "Hide the difficulty")
    tap(gm, "Call it")
    expect(prompt(player).locator(".preview")).to_have_text(
        "13 from Charisma +2 ranks −1 skill · difficulty hidden"
    )
    dice.load(4, 4, 5)
    tap(player, "Roll Disguise")
    expect(latest(player)).to_contain_text("difficulty hidden 13 Failure")
    expect(latest(gm)).to_contain_text("−1 Unfavorable, only you see this needs under 13")


def test_a_passive_check_against_someone_off_stage(table, gm, ilse, marrow, dice):
    table.gm.do("start-scene", prepare(table, "Woods", ["Toll Captain"], wings=["Scout"]))
    before = entries(ilse).count()
    open_tool(gm, "Passive check")
    gm.get_by_label("Against").select_option(label="Scout (off stage)")
    gm.get_by_label("Their Agility").fill("17")
    standings = gm.locator("#standings li")
    expect(standings).to_contain_text(["Must roll", "passive 16 Must roll"])
    gm.get_by_label("Their Agility").fill("16")
    expect(standings).to_contain_text(["Must roll", "passive 16 No roll needed"])
    expect(entries(ilse)).to_have_count(before)

    tap(gm, "Call 1 roll")
    dice.load(15)
    tap(ilse, "Roll Perception")
    expect(latest(marrow)).to_contain_text("DC hidden 16 Success")
    expect(latest(gm)).to_contain_text("Perception against Scout")
    expect(prompt(marrow)).to_have_count(0)
    assert "Scout" not in ilse.content()


def test_a_passive_checks_score_stays_with_the_npc_it_was_typed_for(table, gm):
    guard, _ = table.npc("Guard"), table.npc("Scout")
    open_tool(gm, "Passive check")
    against, standings = gm.get_by_label("Against"), gm.locator("#standings")
    against.select_option(label="Guard")
    gm.get_by_label("Their Agility").fill("10")
    expect(standings).to_contain_text("Guard’s Agility of 10")
    against.select_option(label="Scout")
    expect(standings).to_contain_text("Type that score")
    expect(gm.get_by_label("Their Agility")).to_have_value("")
    against.select_option(label="Guard")
    expect(gm.get_by_label("Their Agility")).to_have_value("10")
    tap(gm, "Just keep the score")
    expect(tool(gm)).to_be_hidden()
    assert fresh(guard).scores == {"Agility": 10}


def test_a_prompt_follows_its_player_through_other_changes(table, marrow, dice):
    house_rules(table, "boost_any_check")
    call(table, "spell", table.marrow, target=table.captain)
    card = prompt(marrow, "Spell attack")
    card.get_by_label("Your ability").select_option("Strength")
    unfold(card, "advantage, modifier, boost")
    card.get_by_label("Boost").fill("2")
    expect(card.get_by_role("button", name="Pay 2 SD and roll")).to_be_visible()
    [other] = call(table, "Wisdom", table.marrow)
    expect(prompt(marrow)).to_have_count(2)
    table.gm.do("skip-called-roll", other)
    expect(prompt(marrow)).to_have_count(1)
    expect(card.locator(".preview")).to_contain_text("+3 Strength +2 proficient +2 boost")
    dice.load(10)
    tap(card, "Pay 2 SD and roll")
    expect(latest(marrow)).to_contain_text("17 Success")
