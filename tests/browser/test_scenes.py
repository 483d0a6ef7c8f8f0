from playwright.sync_api import expect

from tests.browser.people import PHONE, go, latest, live, prompt, queued, tap, tool
from tests.checks import taps
from tests.scenes.stage import prepare, write_note


def on_stage(page):
    return page.locator("#panel-npcs").get_by_role("listitem")


def test_a_scene_is_prepared_started_and_run(table, gm, ilse):
    go(gm, "Scenes")
    gm.get_by_label("New scene").fill("The traitor strikes")
    gm.get_by_label("New scene").press("Enter")
    gm.wait_for_url("**/scenes/*/")
    live(gm).get_by_label("Public title").fill("The bridge at dusk")
    gm.get_by_label("Your note").fill("The scout cuts the ropes.\nRound 3.")
    tap(gm, "Add Toll Captain")
    gm.get_by_label("Find or add an NPC").fill("Scout")
    tap(gm, "Add")
    tap(gm, "Scout waits in the wings")
    tap(gm, "Add a ready call")
    tool(gm).get_by_label("On your button").fill("Spot the ropes")
    tool(gm).get_by_label("Check", exact=True).select_option(label="Perception")
    tool(gm).get_by_label("Set the DC").fill("15")
    tap(tool(gm), "Save")
    expect(gm.locator("#scene-calls")).to_contain_text("Spot the ropes · DC 15")
    with gm.expect_navigation():
        tap(gm, "Save scene")
    live(gm)
    with gm.expect_navigation():
        tap(gm, "Start The traitor strikes")

    expect(latest(ilse)).to_have_text("The bridge at dusk")
    expect(live(gm).locator(".running")).to_contain_text("The scout cuts the ropes. Round 3.")
    tap(gm, "Spot the ropes · DC 15")
    expect(prompt(ilse)).to_contain_text("Perception")
    tap(gm, "More for Toll Captain")
    tap(gm, "Note")
    tool(gm).get_by_label("The GM’s note").fill("Hates flattery")
    tap(tool(gm), "Save")
    taps.ask(table)
    expect(queued(gm, "Negotiation")).to_contain_text("Hates flattery")
    expect(on_stage(ilse)).to_have_text(["Toll Captain"])
    tap(gm, "Bring on Scout")
    expect(on_stage(ilse)).to_have_text(["Toll Captain", "Scout"])


def test_changing_scene_on_a_phone_takes_two_taps_or_three_when_something_waits(venue, table, ilse):
    prepare(table, "The gate", ["Toll Captain", "Guard"], title="At the gate", note="Shut at dusk.")
    prepare(table, "The kitchen", ["Cook"])
    gm = venue.seat(table.gm, PHONE)
    tap(gm, "Scenes")
    tap(gm, "Start The gate")
    expect(on_stage(ilse)).to_have_text(["Toll Captain", "Guard"])
    expect(tool(gm)).to_be_hidden()

    write_note(table.gm, table.captain, gm_note="Hates flattery")
    taps.ask(table)
    expect(queued(gm)).to_contain_text("Hates flattery")
    expect(gm.get_by_role("button", name="1 SD")).to_be_in_viewport()
    tap(gm, "Scenes")
    expect(tool(gm)).to_contain_text("Shut at dusk.")
    tap(gm, "Start The kitchen")
    expect(tool(gm)).to_contain_text("Ilse’s Negotiation against Toll Captain")
    expect(on_stage(ilse)).to_have_text(["Toll Captain", "Guard"])
    tap(gm, "Start anyway")
    expect(on_stage(ilse)).to_have_text(["Cook"])
    expect(tool(gm)).to_be_hidden()
