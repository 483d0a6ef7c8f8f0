"""The socket of one open page."""

from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import Http404, QueryDict
from django.http.request import split_domain_port, validate_host

from campaigns.browser import Browser
from campaigns.live import presence
from campaigns.live.frames import Bookmark, Closing, find_bookmark
from campaigns.live.hub import Hub
from campaigns.live.outbox import Outbox
from campaigns.live.rooms import Rooms
from web.outages import DATABASE_DOWN
from web.refusals import NotAllowed

Scope = dict[str, Any]


class PageSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    channel_layer_alias = None  # the hub listens, once for the whole process
    joined: tuple[Rooms, int, Outbox] | None = None

    async def enter(self) -> None:
        """Accepts the socket and joins a room, or turns it away."""
        raise NotImplementedError

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would queue a database clean-up before each message; only the hub has any to do.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if not _is_from_our_page(self.scope):
            await self.close()
            return
        try:
            await self.enter()
        except DATABASE_DOWN:
            await self.turn_away(Closing.TRY_AGAIN)

    async def turn_away(self, reason: Closing) -> None:
        """A page learns why only from a socket that opened."""
        await self.accept()
        await self.close(reason)

    async def disconnect(self, code: int) -> None:
        if self.joined:
            rooms, campaign_id, outbox = self.joined
            rooms.leave(campaign_id, outbox)
            self.joined = None  # the outbox points back here, and a cycle waits for the collector

    def outbox_in(self, rooms: Rooms, campaign_id: int, bookmark: Bookmark) -> Outbox:
        outbox = Outbox(bookmark, self._push, self.close)
        self.joined = (rooms, campaign_id, outbox)
        return outbox

    async def _push(self, text: str) -> None:
        await self.base_send({"type": "websocket.send", "text": text})


class RoomSocket(PageSocket):
    async def enter(self) -> None:
        hub: Hub = self.scope["state"]["hub"]
        found = await hub.read(_admit, self.scope, hub.name)
        if isinstance(found, Closing):
            await self.turn_away(found)
            return
        campaign_id, bookmark, sockets_elsewhere = found
        await self.accept()
        hub.join(campaign_id, self.outbox_in(hub, campaign_id, bookmark), sockets_elsewhere)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page says only whether it is hidden. That waits for the next report of attendance."""
        if self.joined:
            self.joined[-1].is_hidden = text_data == "hidden"


class NoSuchSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    channel_layer_alias = None

    async def connect(self) -> None:
        await self.close()


def _is_from_our_page(scope: Scope) -> bool:
    """Stricter than Channels' validator, which admits any port of an allowed host."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    origin, host = headers.get(b"origin", ""), headers.get(b"host", "")
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    is_our_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return is_our_host and origin in (f"http://{host}", f"https://{host}")


def _admit(scope: Scope, process: str) -> tuple[int, Bookmark, int] | Closing:
    browser, query = Browser.from_cookies(scope["cookies"]), QueryDict(scope["query_string"])
    seat = browser.seat_in(scope["url_route"]["kwargs"]["campaign"], query.get("seat", ""))
    if seat is None:
        return Closing.NO_SEAT
    try:
        bookmark = find_bookmark(seat, query)
    except (Http404, NotAllowed):
        return Closing.NO_SEAT
    if bookmark is None:
        return Closing.RELOAD
    return seat.campaign_id, bookmark, presence.sockets_elsewhere(process, seat.pk)
