"""Every page and state, one after another. Each stop yields its name and the page that shows it."""

from django.template.loader import render_to_string
from playwright.sync_api import expect

from campaigns.actions import links
from tests import tables
from tests.browser.people import (
    aim_at,
    choose,
    follow,
    live,
    open_options,
    open_tool,
    pick,
    queued,
    tap,
    tool,
    unfold,
)
from tests.handouts.writing import show, write
from tests.pictures.drawn import portray, sent
from tests.scenes import stage
from tests.scenes.stage import prepare, ready, write_note
from transfer import background
from transfer.jobs import STOPPED, JobStatus


def busy_d20_table(dice):
    """Every kind of card is in its feed, and every kind of prompt is waiting."""
    table = tables.d20_table()
    gm, ana, ben, ilse, marrow = table.gm, table.player, table.other, table.ilse, table.marrow
    scene = prepare(table, "Ambush", ["Toll Captain"], ["Scout"], title="Dusk", note="Ropes. " * 40)
    ready(table, scene, "Perception", dc=15)
    write_note(gm, table.captain, gm_note="Hates flattery.")
    stage.write(table, scene, picture=sent(gm))
    gm.do("start-scene", scene)
    portray(ana, ilse)
    letter = write(table, text="# Orders\n- Burn *this*.", colour="tan", scenes=[scene.key])
    show(table, letter, ben)
    prepare(table, "The ford")
    table.character(gm, "Quill", (8, 12, 11, 16, 14, 10), ("Arcana", "Lore"))
    dice.load(14, 6, 20, 1, 9, 1, 3, 6, 5, 7, 12, 9)
    dice.always(11)
    ben.do("roll", marrow, pick=table.pick("Athletics"), edge="advantage")
    ben.do("roll", marrow, pick="action:attack", ability="Strength", target=table.captain)
    ana.do("roll", ilse, pick="ability:Knowledge", sd_cost=3)
    gm.do("void", table.last_roll())
    ana.do("roll", ilse, pick="ability:Wisdom", audience="blind")
    ana.do("send-line", text="4d6kh3 + 1d8[fire] # burning oil", character=ilse)
    ben.do("send-line", text="I go over the wall while she keeps him talking.", character=marrow)
    ben.do("roll", marrow, pick="ability:Strength", target=table.captain, contest="on")
    first, second = table.campaign.contests.get().sides.all()
    ben.do("lock", first, pick="ability:Strength", boost=1)
    gm.do("lock", second, pick="ability:Strength")
    ben.do("roll", marrow, pick=table.pick("Perception"))
    ana.do("roll", ilse, pick="ability:Agility")
    gm.do("correct", table.last_roll(), version=1, score=13, proficient="on", dc=14)
    ana.do("new-move", ilse, name="Rapier", effect="1d8+1")

    ana.do("roll", ilse, pick=table.pick("Negotiation"), target=table.captain, note="Let us cross.")
    gm.do("offer", table.campaign.approvals.get(), revision=0, fee=2)
    ben.do("roll", marrow, pick=table.pick("Coercion"), target=ilse)
    ben.do("roll", marrow, pick="action:attack", ability="Strength", target="someone-else")
    gm.do("name-contest", first=ilse, target=table.captain, ability="Agility", note="for the key")
    gm.do("call-roll", pick="ability:Wisdom", characters=[ilse.key, marrow.key])
    gm.do("raise-level", characters=ilse, by=4)
    return table


def front_door(venue, dice, device):
    page = venue.visitor(device)
    for name, path in (("front", "/"), ("404", "/c/nowhere/"), ("dead-link", "/seat/used/")):
        page.goto(path)
        yield name, page
    page.goto(links.make_link(None))
    yield "host-link", page
    tap(page, "Start hosting")
    tap(page, "Make campaign")
    expect(page.get_by_role("alert").first).to_be_visible()
    yield "new-campaign-refused", page
    page.get_by_label("Campaign name").fill("The Toll Bridge")
    choose(page, "d20 with Source Dice")
    tap(page, "Make campaign")
    yield "first-steps", live(page)
    invitation = page.get_by_label("Invitation", exact=True).input_value()
    page.goto("/")
    yield "my-tables", page
    follow(page, "Import a campaign")
    yield "import", page
    page.goto(invitation.replace("127.0.0.1", "wrong.localhost"))
    yield "wrong-host", page

    guest = venue.visitor(device)
    guest.goto(invitation)
    yield "join", guest
    guest.get_by_label("Your name").fill("Ana")
    tap(guest, "Join")
    yield "no-character", live(guest)
    follow(guest, "Make a character")
    tap(guest, "Save character")
    expect(guest.get_by_role("alert").first).to_be_visible()
    yield "new-sheet-refused", guest
    page.goto(invitation)
    tap(page, "Ana")
    expect(page.locator(".code")).to_be_visible()
    yield "doorstep", page


def player(venue, dice, device):
    table = busy_d20_table(dice)
    yield "prompts", venue.seat(table.player, device)
    table.gm.do("end-call", table.campaign.calls.get())
    page = venue.seat(table.other, device)
    while page.locator("#later").is_visible():
        tap(page, "Later")
    yield "picks", page
    tap(page, "Open The letter")
    yield from _tool(page, "handout")
    pick(page, "Coercion")
    aim_at(page, "Toll Captain")
    open_options(page)
    page.get_by_label("SD cost").fill("many")
    page.locator("#roll-go .primary").click()
    expect(page.locator(".error")).to_be_visible()
    expect(page.locator("[data-stale]")).to_have_count(0)  # figures are dimmed until they are new
    yield "roller-refused", page
    pick(page, "Spell attack")
    tap(page, "Others…")
    yield "spell", page
    tap(page, "Back to the picks")
    tap(page, "More…")
    yield "picker", page
    tap(page, "Moves…")
    expect(tool(page)).to_be_visible()
    yield "moves", page
    page.reload()
    tap(live(page), "Dice and whispers")
    yield "dice-tray", page
    _open(page, "Menu")
    tap(page, "Options")
    yield "options", page
    yield from _pages(page, table.other, ("cast",), ("members",), ("history",), ("fairness",))
    yield from _pages(page, table.other, ("import-character",))
    yield from _pages(page, table.other, ("rules",), ("sheet", table.ilse), ("ledger", table.ilse))


def gm(venue, dice, device):
    table = busy_d20_table(dice)
    page = venue.seat(table.gm, device)
    yield "dashboard", page
    unfold(queued(page, "against someone"), "Difficulty")
    page.get_by_label("Overrule").last.click()
    yield "dashboard-unfolded", page
    tap(page, "Correct")
    yield from _tool(page, "correct")
    tap(page, "Call for a roll")
    yield from _tool(page, "call-for-a-roll")
    tap(page, "Rest…")
    yield from _tool(page, "rest")
    for name in ("Contest", "Passive check", "Level up"):
        open_tool(page, name)
        yield from _tool(page, name.lower().replace(" ", "-"))
    _open(page, "Party")
    yield "party", page
    tap(page, "More for Toll Captain")
    yield "npc-menu", page
    tap(page, "Note")
    yield from _tool(page, "notes")
    tap(page, "Scenes")
    yield from _tool(page, "choose-scene")
    _open(page, "Party")
    tap(page, "One-off roll")
    yield from _tool(page, "one-off")
    _open(page, "Party")
    tap(page, "Roll for Toll Captain")
    yield from _tool(page, "npc-roller")
    yield from _pages(page, table.gm, ("settings",), ("skills",), ("edit-sheet", table.captain))
    scene = table.campaign.scenes.first()
    yield from _pages(page, table.gm, ("scenes",), ("scene", scene))
    letter = table.campaign.handouts.get()
    yield from _pages(page, table.gm, ("pictures",), ("handout", letter), ("handouts",))
    tap(page, "Show The letter")
    yield from _tool(page, "show-handout")
    yield from _pages(page, table.gm, ("view-as", table.player.seat), ("members",))
    tap(page, "New link for Ana")
    yield from _tool(page, "seat-link")


def roll_under(venue, dice, device):
    table = tables.roll_under_table()
    dice.load(3, 3, 4, 4, 4, 5, 1, 2, 6)
    table.other.do("roll", table.marrow, pick=table.pick("Disguise"), difficulty=-1)
    table.player.do("roll", table.ilse, pick=table.pick("Disguise"))
    table.gm.do("roll", table.captain, pick="ability:Wisdom")
    page = venue.seat(table.player, device)
    pick(page, "Disguise")
    yield "room", page
    yield from _pages(
        page, table.player, ("sheet", table.ilse), ("edit-sheet", table.ilse), ("rules",)
    )
    page = venue.seat(table.gm, device)
    yield "dashboard", page
    tap(page, "Call for a roll")
    yield from _tool(page, "call")


def mishaps_and_waits(venue, dice, device):
    table = tables.d20_table()
    page = venue.seat(table.gm, device)
    for name in ("400", "500"):  # no request that a page can make leads to these
        html = {"body": render_to_string(f"{name}.html"), "content_type": "text/html"}
        page.route(
            f"**/{name}",
            lambda route, _, html=html: route.fulfill(**html),
        )
        page.goto(f"/{name}")
        yield name, page
    job = background.export_job(table.campaign)
    job.begin()
    try:
        for status in (
            JobStatus(done=1, total=4),
            JobStatus("done"),
            JobStatus("failed", outcome=STOPPED),
        ):
            job.note(status)
            page.goto(table.gm.url("export-progress"))
            yield f"export-{status.state}", live(page)
    finally:
        job.discard()


TOURS = (front_door, player, gm, roll_under, mishaps_and_waits)


def _pages(page, person, *places):
    for name, *things in places:
        page.goto(person.url(name, *things))
        yield name, live(page)


def _tool(page, name):
    expect(tool(page)).to_be_visible()
    yield name, page
    tap(tool(page), "Close")


def _open(page, name):
    """What a desk shows anyway, a phone keeps behind a button."""
    if page.get_by_role("button", name=name, exact=True).is_visible():
        tap(page, name)
