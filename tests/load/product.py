"""Seeds Checkroom with d20 tables under way: a GM, NPCs, and players with a character each."""
# ruff: noqa: E402

import django

django.setup()

import re

from django.conf import settings
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.db import transaction
from django.test import Client
from django.urls import reverse

from campaigns import feed
from campaigns.actions import founding
from campaigns.browser import Browser
from campaigns.who import COLOURS
from characters.actions import sheets
from characters.models import Character
from characters.sheet import Sheet
from checks.moves.forms import MoveForm
from checks.moves.move import store
from rules import d20
from rules.counters import COUNTS
from tests.load import past
from tests.load.illustrating import illustrate
from tests.load.seating import Member, Seating, seed
from turns.actions import start_fight
from turns.models import MOST_PLACES, Method

SCORES = dict(zip(d20.ABILITIES, (14, 13, 12, 12, 11, 15), strict=True))
DISCIPLINES = ("Athletics", "Arcana")
PAGES = (
    "room",
    "history",
    "fairness",
    "history-csv",
    "export-campaign",
    "download-export",
    "controls",
    "next-turn",
)
CHARACTER_PAGES = ("preview", "change-counter", "add-condition", "on-stage", "off-stage")
LONGSWORD = {"name": "Longsword", "pick": "action:attack", "ability": "Strength", "effect": "1d8+2"}

# What a browser sends for the fields of the roll form that nobody touched.
UNTOUCHED = {
    "target": "",
    "edge": "",
    "sd_cost": "0",
    "modifier": "0",
    "modifier_label": "",
    "audience": "public",
}

_opened = {}


@transaction.atomic
def make_room(size, entries=0, npcs=1, is_fighting=True, has_pictures=False):
    gm = founding.make_campaign("The Toll Bridge", "d20")
    campaign = gm.campaign
    skills = [campaign.skills.get(name=name).key for name in DISCIPLINES]
    # The most there can be, so that nobody goes down in a long run.
    campaign.starting_counters.create(name="HP", maximum=COUNTS.high)
    npc, *_ = [_npc(campaign, f"Guard {number + 1}") for number in range(npcs)]
    members = [_member(gm, npc, [])]
    for number in range(1, size):
        seat = campaign.seats.create(name=f"Player {number}")
        character = Character(
            campaign=campaign, seat=seat, colour=COLOURS[number % len(COLOURS)], has_rolled=True
        )
        # The largest pool, so that nobody runs out in a long run.
        sheet = Sheet(f"Hero {number}", SCORES, dict.fromkeys(skills, 1), sd_max=d20.SD.high)
        sheets.add_to_cast(character, sheet)
        members.append(_member(seat, character, _mix(campaign, character, skills, npc)))
    if is_fighting:
        fighters = [member.character for member in members[:MOST_PLACES]]
        start_fight(gm, fighters, Method("ability:Agility", "", low_first=False), {})
    feed.announce(campaign, "Everyone is here.")
    if entries:
        past.fill(campaign, members, entries)
    if has_pictures:
        illustrate(gm)
    paths = {name: reverse(name, args=[campaign.key]) for name in PAGES}
    paths["import-campaign"] = reverse("import-campaign")
    return Seating(members, campaign.entries.latest("pk").key, paths)


def _npc(campaign, name):
    npc = Character(campaign=campaign, is_npc=True)
    sheets.add_to_cast(npc, Sheet(name, SCORES))
    return npc


def _mix(campaign, character, skills, npc):
    """Ten public rolls. The last costs SD, which every page is shown."""
    move = MoveForm(character, LONGSWORD | {"targets": [npc.key]}).move()
    store(character, [move])
    character.habits = {"target": npc.key, "attack": "Strength"}  # the fight is under way
    character.save(update_fields=["habits"])
    roll = reverse("roll", args=[campaign.key, character.key])
    line = reverse("send-line", args=[campaign.key])

    def check(pick, **fields):
        form = {"pick": pick, "note": "NOTE", **UNTOUCHED, **fields}
        return roll, form

    def dice(formula):
        form = {"text": f"{formula} # NOTE", "character": character.key}
        return line, form

    athletics, arcana = (f"skill:{key}" for key in skills)
    return [
        check("ability:Agility"),
        check(athletics),
        check("action:attack", target=npc.key, ability="Strength"),
        dice("2d6+3"),
        check(move.pick, target=npc.key, ability="Strength"),
        check(arcana),
        check("ability:Constitution", modifier="2", modifier_label="Rested"),
        dice("1d8+2"),
        check("ability:Wisdom", edge="advantage"),
        check("ability:Knowledge", sd_cost="1"),
    ]


def _member(seat, character, rolls):
    """The GM's character is the NPC that everyone attacks."""
    session = SessionStore()
    browser = Browser(session, {})
    browser.sit(seat)
    browser.renew()
    if seat.is_gm:
        browser.become_host()
    session.save()
    cookie = f"{settings.SESSION_COOKIE_NAME}={session.session_key}"
    # Every page of a role has the same panels, and a CSRF token is not tied to a seat.
    if seat.is_gm not in _opened:
        _opened[seat.is_gm] = _open_room(seat.campaign, cookie)
    panels, csrf_cookie, csrf_token = _opened[seat.is_gm]
    socket = f"{seat.campaign.get_absolute_url()}live/?panels={panels}&after="
    paths = {
        name: reverse(name, args=[seat.campaign.key, character.key]) for name in CHARACTER_PAGES
    }
    keys = character.key, character.counters[0].key
    return Member(socket, rolls, f"{cookie}; {csrf_cookie}", csrf_token, *keys, paths)


def _open_room(campaign, cookie):
    reply = Client(headers={"Host": "localhost", "Cookie": cookie}).get(campaign.get_absolute_url())
    panels = re.findall(r'id="panel-([\w-]+)" data-panel', reply.text)
    csrf_cookie = reply.cookies[settings.CSRF_COOKIE_NAME].OutputString(attrs=[])
    return ",".join(panels), csrf_cookie, re.findall(r'"csrf-token" content="(\w+)', reply.text)[0]


if __name__ == "__main__":
    seed(make_room)
