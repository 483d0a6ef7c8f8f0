"""Takes the README's picture: `bin/test tests/browser/screenshot.py`. The suite leaves it out."""

import base64
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.people import PHONE, latest, prompt, queued
from tests.checks.moves.fights import aim, give_hp, press
from tests.turns import fights

PICTURE = Path(__file__).parents[2] / "docs" / "screenshot.png"
SIZE = {"width": 1366, "height": 720}
FRAME = "border: 1px solid #555; border-radius: 14px; height: 720px"


def test_take_the_picture(venue, table, dice):
    ana, ben, ilse, marrow = table.player, table.other, table.ilse, table.marrow
    guard = table.npc("Guard", (12, 12, 10, 8, 10, 9))
    for character, hp in ((ilse, 14), (marrow, 18), (table.captain, 22), (guard, 9)):
        give_hp(table, character, hp)
    attack = {"pick": "action:attack", "ability": "Strength"}
    ben.do("new-move", marrow, name="Axe", effect="1d8+2", **attack)
    table.gm.do("new-move", table.captain, name="Halberd", effect="1d10", **attack)
    fights.start(table, table.captain, marrow, guard, ilse)
    gm = venue.seat(table.gm, {"viewport": SIZE}, color_scheme="dark")
    phone = venue.seat(ben, PHONE | {"viewport": {"width": 360, "height": 720}})
    desk = venue.seat(ana)

    dice.load(14, 17, 6, 18, 4)
    ana.do("roll", ilse, pick=table.pick("Perception"))
    table.gm.do("roll", table.captain, **aim("Halberd", marrow))
    press(table.gm, table.last_roll())
    fights.step(table)
    ben.do("send-line", text="Keep him talking. I have the guard.", character=marrow)
    ben.do("roll", marrow, **aim("Axe", guard))
    ana.do("roll", ilse, pick=table.pick("Negotiation"), target=table.captain, note="Stand down.")
    expect(latest(phone)).to_contain_text("Axe")
    expect(prompt(desk)).to_be_visible()
    expect(queued(gm).get_by_role("button", name="2 SD")).to_be_enabled()
    expect(gm.locator("#panel-order")).not_to_contain_text("away")

    shots = (base64.b64encode(page.screenshot(animations="disabled")) for page in (gm, phone))
    images = "".join(
        f'<img style="{FRAME}" src="data:image/png;base64,{s.decode()}">' for s in shots
    )
    canvas = venue.visitor({"viewport": {"width": 1750, "height": 722}})
    canvas.set_content(f'<body style="margin: 0; display: flex; gap: 20px">{images}</body>')
    canvas.screenshot(path=PICTURE, omit_background=True)
