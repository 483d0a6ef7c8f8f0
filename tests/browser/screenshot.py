"""Takes the README's picture: `bin/test tests/browser/screenshot.py`. The suite leaves it out."""

import base64
from pathlib import Path

from playwright.sync_api import expect

from campaigns.models import Campaign
from hosting import demo
from tests.browser.people import PHONE, aim_at, pick, queued, ready
from tests.checks.moves.fights import aim, press
from tests.tables import Table
from tests.transfer.moving import sit
from tests.turns import fights

PICTURE = Path(__file__).parents[2] / "docs" / "screenshot.png"
SIZE = {"width": 1366, "height": 830}
FRAME = "border: 1px solid #555; border-radius: 14px; height: 830px"


def test_take_the_picture(venue, dice):
    dice.always(13)
    list(demo.seat_links(""))
    table = Table.__new__(Table)
    table.campaign = campaign = Campaign.objects.get(key="demo-d20")
    table.gm, ilse, marrow, quill = (sit(campaign, n) for n in ("GM", "Ilse", "Marrow", "Quill"))
    cast = {each.name: each for each in campaign.characters.all()}
    table.gm.do("start-scene", campaign.scenes.get(title="The bridge at dusk"))
    table.gm.do("show-to-everyone", campaign.handouts.get())
    order = ("Marrow", "Guard", "Ilse", "Toll Captain", "Quill", "Guard 2", "Archer")
    fights.start(table, *(cast[name] for name in order))
    dice.load(16, 4)
    marrow.do("roll", cast["Marrow"], **aim("Maul", cast["Toll Captain"]))
    press(table.gm, table.last_roll())
    fights.step(table)
    asking = {"target": cast["Toll Captain"], "note": "Yield, and your men live."}
    marrow.do("roll", cast["Marrow"], pick=table.pick("Coercion"), **asking)

    for person in (marrow, quill):
        venue.seat(person)
    gm = venue.seat(table.gm, {"viewport": SIZE}, color_scheme="dark")
    phone = venue.seat(ilse, PHONE | {"viewport": {"width": 360, "height": 830}})
    pick(phone, "Negotiation")
    aim_at(phone, "Toll Captain")
    expect(phone.locator("[data-stale], [aria-disabled]")).to_have_count(0)
    expect(gm.locator("#panel-order")).not_to_contain_text("away")
    ready(queued(gm).get_by_role("button", name="2 SD"))

    shots = (base64.b64encode(page.screenshot(animations="disabled")) for page in (gm, phone))
    images = "".join(
        f'<img style="{FRAME}" src="data:image/png;base64,{s.decode()}">' for s in shots
    )
    canvas = venue.visitor({"viewport": {"width": 1750, "height": 832}})
    canvas.set_content(f'<body style="margin: 0; display: flex; gap: 20px">{images}</body>')
    canvas.screenshot(path=PICTURE, omit_background=True)
