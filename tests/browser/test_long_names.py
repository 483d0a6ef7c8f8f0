"""The longest name, with nowhere to break, makes no page scroll sideways."""

import pytest
from django.urls import reverse

from campaigns.actions import links
from characters import counters
from tests import tables
from tests.browser.people import PHONE
from web.text import NAME_LENGTH

TOO_WIDE = """(width) => [...document.querySelectorAll("html, .tool-body")].some(
    (box) => box.scrollWidth > Math.min(width, box.clientWidth))"""
PAGES = ("cast", "new-character", "members", "history", "fairness", "rules", "import-character")


def long(letter):
    return letter + "W" * (NAME_LENGTH - 1)


@pytest.mark.parametrize("system", ["d20", "roll_under"])
def test_no_page_scrolls_sideways(venue, dice, system):
    dice.always(3)
    table = tables.Table(system, long("C"))
    player = table.join(long("M"))
    table.gm.do("new-skill", name=long("S"), ability="Wisdom", aim="U")
    skill = table.skill(long("S"))
    hero = table.character(player, long("H"), (10,) * 6, [skill.name])
    table.character(table.gm, long("U"), (10,) * 6)
    npc = table.npc(long("N"), (10,) * 6)
    table.gm.do("open-sheet", npc)
    player.do("roll", hero, pick=table.pick(skill.name))
    shared = [(name,) for name in PAGES] + [("sheet", hero), ("sheet", npc), ("edit-sheet", hero)]
    if system == "d20":
        player.do("spend", hero, amount=1, reason=long("R"))
        shared.append(("ledger", hero))
    too_wide = []

    def measure(page, what):
        page.locator("details").evaluate_all("folds => folds.forEach((fold) => (fold.open = true))")
        for width in (320, 360):
            page.set_viewport_size({"width": width, "height": 640})
            if page.evaluate(TOO_WIDE, width):
                too_wide.append((what, width))

    for person, more in ((player, []), (table.gm, [("settings",), ("skills",)])):
        page = venue.seat(person, PHONE)
        for url in ["/", *(person.url(*address) for address in shared + more)]:
            page.goto(url)
            measure(page, f"{person.seat.is_gm} {url}")
    page.get_by_role("button", name=f"Edit {skill}").click()
    page.get_by_label("Name").fill("Unsaved")
    measure(page, "a skill")
    stranger = venue.visitor(PHONE)
    stranger.goto(reverse("join", args=[table.campaign.invitation]))
    measure(stranger, "the invitation")
    stranger.goto(links.make_link(player.seat))
    measure(stranger, "a seat link")
    assert too_wide == []


def test_an_ordinary_name_is_whole_on_a_row_with_only_numbers(venue, table):
    hero = table.character(table.other, "Wilhelmina", (10,) * 6)
    counters.give(hero, "AC", 12, is_number=True)
    name = venue.seat(table.gm).locator("#panel-party").get_by_role("link", name="Wilhelmina")
    assert name.evaluate("(link) => link.getClientRects().length") == 1
