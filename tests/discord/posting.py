"""The courier's steps, taken by hand, so that a test decides when each happens."""

import asyncio
from datetime import timedelta
from functools import cache

from django.utils import timezone

from discord import api, delivery

shared_client = cache(api.new_client)  # the stand-in keeps no connection, so any loop may use it


def connected(table, stand_in):
    """A channel that has had its test message, and forgotten it."""
    channel = stand_in.channel()
    table.gm.do("connect-discord", address=channel.address)
    deliver()
    assert len(channel.messages) == 1
    channel.messages.clear()
    channel.requests.clear()
    return channel


def send(claim):
    request = api.send(shared_client(), claim.webhook.address, claim.message)
    return asyncio.run(request)


def deliver():
    """All that is due now."""
    while due := [pk for pk, seconds in delivery.owed().items() if seconds <= 0]:
        for claim in filter(None, map(delivery.claim, due)):
            delivery.settle(claim, send(claim))


class Clock:
    """Django's, which moves only when told to, but for a tick at each look."""

    def __init__(self, monkeypatch):
        self._now = timezone.now() + timedelta(minutes=1)
        monkeypatch.setattr(timezone, "now", lambda: self.skip(0.000001))

    def skip(self, seconds):
        self._now += timedelta(seconds=seconds)
        return self._now

    def deliver_after(self, seconds):
        self.skip(seconds)
        deliver()
