from playwright.sync_api import expect

from tests.browser.people import (
    choose,
    entries,
    follow,
    go,
    has_sd,
    latest,
    open_options,
    pick,
    preview,
    prompt,
    tap,
    toast,
)


def test_house_rules_are_announced_and_played(table, gm, ilse, dice):
    go(gm, "Settings")
    choose(gm, "A natural 1 or 20 decides a check")
    choose(gm, "Any check can be boosted with SD")
    tap(gm, "Save settings")
    expect(toast(gm)).to_contain_text("Settings saved.")
    expect(entries(ilse)).to_contain_text(["House rule on: A natural", "House rule on: Any check"])

    pick(ilse, "Strength")
    open_options(ilse)
    ilse.get_by_label("Boost").fill("1")
    ilse.get_by_label("Modifier", exact=True).fill("30")
    dice.load(1)
    tap(ilse, "Pay 1 SD and roll")
    expect(latest(ilse)).to_contain_text("+1 boost +30 modifier · DC 20 32 Failure")
    has_sd(ilse, table.ilse, 5)


def test_a_custom_discipline_is_added_rolled_and_removed(gm, ilse, dice):
    go(gm, "Settings")
    follow(gm, "Edit the disciplines")
    tap(gm, "Add a discipline")
    gm.get_by_label("Name").fill("Haggling")
    gm.get_by_label("Ability", exact=True).select_option("Influence")
    choose(gm, "Either")
    tap(gm, "Save")
    expect(ilse.locator("#picks")).to_contain_text("Haggling")

    pick(ilse, "Haggling")
    dice.load(11)
    tap(ilse, "Roll")
    expect(latest(ilse)).to_contain_text("14 Success")
    pick(ilse, "Haggling")
    choose(ilse, "Toll Captain")
    tap(ilse, "Ask the GM")
    expect(prompt(ilse)).to_be_visible()

    pick(ilse, "Haggling")
    tap(gm, "Edit Haggling")
    tap(gm, "Remove")
    expect(prompt(ilse)).to_have_count(0)
    expect(preview(ilse)).to_contain_text("The GM has removed that")
    ilse.reload()
    expect(entries(ilse)).to_contain_text(["Ilse Haggling", "not rolled: the GM removed Haggling"])


def test_a_3d6_skill_is_rolled_with_another_ability_once(venue, roll_under, dice):
    page = venue.seat(roll_under.player)
    pick(page, "Disguise")
    open_options(page)
    page.get_by_label("Skill’s ability").select_option("Dexterity")
    dice.load(4, 5, 5)
    tap(page, "Roll")
    expect(latest(page)).to_contain_text(
        "14 from Dexterity +2 ranks −1 skill needs under 15 14 Success"
    )
    pick(page, "Disguise")
    expect(preview(page)).to_contain_text("13 from Charisma")
