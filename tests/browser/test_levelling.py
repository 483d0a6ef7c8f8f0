from playwright.sync_api import expect

from tests.browser.people import follow, go, latest, open_tool, prompt, roller, tap, toast, tool


def raise_ilse(gm, levels):
    open_tool(gm, "Level up")
    tool(gm).get_by_label("Ilse, level").check()
    gm.get_by_label("Levels to add").fill(str(levels))
    tap(gm, "Raise")


def test_a_player_is_prompted_through_to_ascended_play(table, gm, ilse, dice):
    dice.load(10)
    table.player.do("roll", table.ilse, pick="ability:Agility")

    raise_ilse(gm, 4)
    expect(prompt(ilse)).to_contain_text("a new discipline, a discipline swap")
    tap(ilse, "Open")
    follow(ilse, "Choose now")
    tap(ilse, "Choose…")
    ilse.get_by_label("Deception").uncheck()
    ilse.get_by_label("Negotiation").uncheck()
    ilse.get_by_label("Stealth").check()
    tap(ilse, "Save sheet")
    expect(toast(ilse)).to_contain_text("takes a swap, and Ilse has 1")
    expect(ilse.get_by_label("Stealth")).to_be_checked()
    ilse.get_by_label("Negotiation").check()
    ilse.get_by_label("Arcana").check()
    tap(ilse, "Save sheet")
    expect(latest(gm)).to_contain_text("chose Arcana; dropped Deception; chose Stealth")
    expect(roller(ilse)).to_contain_text("Stealth +5")
    expect(prompt(ilse)).to_have_count(0)

    raise_ilse(gm, 18)
    expect(prompt(ilse)).to_contain_text(
        "Ilse reached level 23 Open "
        "Yours to choose: 3 new disciplines, 5 discipline swaps, another proficient ability."
    )
    tap(ilse, "Open")
    tap(ilse, "Dismiss")
    expect(prompt(ilse)).to_have_count(0)
    follow(ilse, "Ilse: sheet")
    follow(ilse, "Edit")
    ilse.get_by_label("Proficient in Agility").check()
    tap(ilse, "Save sheet")
    expect(ilse.get_by_role("button", name="Agility", exact=True)).to_contain_text("+10")


def test_a_lost_level_flags_the_excess(table, gm):
    table.character(table.gm, "Quill", (10,) * 6, ("Arcana", "Lore", "Tech"), level=5)
    go(gm, "Characters")
    follow(gm, "Quill")
    follow(gm, "Edit")
    gm.get_by_label("Level").fill("4")
    expect(gm.locator("#sheet-skills .flag")).to_have_text("1 more than this level allows")
