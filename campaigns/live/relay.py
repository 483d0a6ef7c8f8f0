"""Between processes, the channel layer carries only “this campaign changed”.

Layers drop messages silently. That costs a few seconds here, until the sweep, and never an entry.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from channels.layers import get_channel_layer

log = logging.getLogger(__name__)

GROUP = "hubs"
RETRY_SECONDS = 2.0


class Relay:
    def __init__(self, name: str, wake: Callable[[int], None]) -> None:
        self._name, self._wake = name, wake
        self._layer = get_channel_layer()  # none with a single process
        self._changed: set[int] = set()
        self._has_news = asyncio.Event()

    def tell_others(self, campaign_id: int) -> None:
        if self._layer:
            self._changed.add(campaign_id)
            self._has_news.set()

    async def run(self) -> None:
        if self._layer:
            await asyncio.gather(_keep_trying(self._listen), _keep_trying(self._speak))

    async def _listen(self) -> None:
        channel = await self._layer.new_channel()
        await self._layer.group_add(GROUP, channel)
        while True:
            message = await self._layer.receive(channel)
            if message["from"] != self._name:
                for campaign_id in message["campaigns"]:
                    self._wake(campaign_id)

    async def _speak(self) -> None:
        while True:
            await self._has_news.wait()
            self._has_news.clear()
            campaigns, self._changed = list(self._changed), set()
            message = {"type": "changed", "from": self._name, "campaigns": campaigns}
            await self._layer.group_send(GROUP, message)


async def _keep_trying(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await work()
        except Exception as error:
            log.warning("The channel layer is unreachable; trying again (%s)", error)
            await asyncio.sleep(RETRY_SECONDS)
