"""Gives a campaign a long past: real rolls and chat, then copies of them."""

import copy
from itertools import cycle, islice

from django.test import Client
from django.urls import reverse

from campaigns.keys import new_key, new_token
from campaigns.models import Entry, Receipt

BATCH = 5000


def fill(campaign, members, entries):
    start = campaign.entries.latest("pk").pk
    for member in members[1:]:
        _play(campaign, member)
    played = cycle(campaign.entries.filter(pk__gt=start).order_by("pk"))
    seats = cycle(campaign.seats.all())
    while (missing := entries - campaign.entries.count()) > 0:
        copies = [twin_of(entry) for entry in islice(played, min(missing, BATCH))]
        Entry.objects.bulk_create(copies)
        Receipt.objects.bulk_create(Receipt(seat=next(seats), token=new_token()) for _ in copies)


def _play(campaign, member):
    """Nothing here costs SD, since a copy would have no line in the ledger."""
    line = reverse("send-line", args=[campaign.key])
    forms = [
        *((path, form) for path, form in member.rolls if form.get("sd_cost", "0") == "0"),
        (line, {"text": "/gmr 1d20 # NOTE"}),
        (line, {"text": "Is the bridge guarded at night?"}),
    ]
    client = Client(headers={"Host": "localhost", "Cookie": member.cookie, "HX-Request": "true"})
    for path, form in forms:
        reply = client.post(path, {name: text.replace("NOTE", "") for name, text in form.items()})
        assert reply.status_code == 204, reply.text


def twin_of(entry):
    twin = copy.copy(entry)
    twin.pk, twin.key = None, new_key()
    return twin
