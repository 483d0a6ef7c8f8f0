"""Files going out and coming in, as a browser sends them."""

import json
import re
from io import BytesIO
from pathlib import Path

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaigns.actions import links
from campaigns.models import Link
from tests.tables import Person
from transfer.exporting import export_campaign
from transfer.importing import import_campaign

# Written by format version 1. They never change: every later version must open them.
VERSION_1 = Path(__file__).parent / "version_1"
D20 = (VERSION_1 / "d20.campaign.json").read_bytes()
ROLL_UNDER = (VERSION_1 / "roll_under.campaign.json").read_bytes()

MISSING = object()
PAGES = ("room", "cast", "members", "history", "history-csv", "history-markdown", "fairness")
GM_PAGES = ("skills", "settings", "call-roll", "rules")


def export(campaign):
    file = BytesIO()
    export_campaign(campaign.pk, file)
    return file.getvalue()


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def imported(content):
    return import_campaign(BytesIO(as_bytes(content))).campaign


def upload(content):
    return SimpleUploadedFile("sent.json", as_bytes(content))


def downloaded(reply):
    assert reply.status_code == 200
    return reply.getvalue()


def host():
    client = Client()
    client.post(links.make_link(None))
    return client


def send(client, content):
    return client.post(reverse("import-campaign"), {"file": upload(content)})


def sit(campaign, name):
    return Person(campaign, campaign.seats.get(name=name))


def edited(content, path, value):
    """A copy with one field changed. The path is as messages write it: `seats[0].name`."""
    holder = copy = json.loads(as_bytes(content))
    *parents, last = (int(p) if p.isdigit() else p for p in re.findall(r"[^.\[\]]+", path))
    for step in parents:
        holder = holder[step]
    if value is MISSING:
        del holder[last]
    else:
        holder[last] = value
    return copy


def lengthened(content, entries):
    """With so many more lines of chat."""
    copy = json.loads(content)
    last = copy["entries"][-1]
    copy["entries"] += [
        {"id": last["id"] + n, "at": last["at"], "chat": {"who": {"name": "GM"}, "text": str(n)}}
        for n in range(1, entries + 1)
    ]
    return copy


def is_empty():
    return not any(model.objects.exists() for model in apps.get_models() if model is not Link)


def load_every_page(campaign, most_players=2):
    seats = campaign.seats.at_table()
    gm = Person(campaign, seats.filter(is_gm=True).first())
    players = [Person(campaign, seat) for seat in seats.filter(is_gm=False)[:most_players]]
    replies = [person.page(name) for person in (gm, *players) for name in PAGES]
    replies += [gm.page(name) for name in GM_PAGES]
    replies += [gm.page(name, secrets="on") for name in ("history-csv", "history-markdown")]
    replies += [gm.page("view-as", player.seat) for player in players]
    for character in campaign.characters.in_play():
        replies += [gm.page("sheet", character), gm.get("gm-roller", character)]
        if campaign.system == "d20":
            replies.append(gm.page("ledger", character))
    for reply in replies:
        assert downloaded(reply), reply.request["PATH_INFO"]


def lost(old, new, path=""):
    """The paths of what the old file holds and the new one does not. The new one may hold more."""
    if isinstance(old, dict) and "saved_rolls" in old:
        old = dict(old)
        saved = old.pop("saved_rolls").items()
        old["moves"] = [{"name": name, "effect": {"formula": text}} for name, text in saved]
    if isinstance(old, dict) and isinstance(new, dict):
        kept = {key: part for key, part in old.items() if path + key != "version"}
        return [
            at for key, part in kept.items() for at in lost(part, new.get(key), f"{path}{key}.")
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [at for n, part in enumerate(old) for at in lost(part, new[n], f"{path}{n}.")]
    return [] if old == new or (old, new) == ([], None) else [path]
