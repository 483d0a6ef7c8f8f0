"""Watchers get frames as the table does, but from rooms and a thread of their own."""

from collections.abc import Mapping

from django.http import QueryDict

from campaigns.live import frames
from campaigns.live.frames import Bookmark, Closing, Frame
from campaigns.live.rooms import Rooms
from campaigns.live.socket import PageSocket
from campaigns.models import ONLOOKER
from watchers import limits
from watchers.models import WatchLink
from watchers.panels import PANELS
from web.threads import SpareThread

LAG_SECONDS = 0.2
"""The table’s own frames go first, and a burst reaches each watcher as one."""


def new_gallery() -> Rooms:
    return Rooms(SpareThread("watch-reader", limits.SHARE_OF_A_PROCESSOR), advance, LAG_SECONDS)


def find_bookmark(link: WatchLink, query: Mapping[str, object]) -> Bookmark | None:
    """None if the page had better reload."""
    names = str(query.get("panels", "")).split(",")
    panels = tuple(panel for panel in PANELS if panel.name in names)
    seen = frames.last_seen(link.campaign, ONLOOKER, query)
    return None if seen is None else Bookmark(ONLOOKER, panels, seen, link_id=link.pk)


def advance(campaign_id: int, bookmarks: list[Bookmark]) -> list[Frame]:
    """A page whose link has ended reloads, which leaves nothing of the table on it."""
    distinct = list(set(bookmarks))  # most watchers are at the same bookmark
    links = WatchLink.objects.working().filter(campaign=campaign_id)
    address = link.get_absolute_url() if (link := links.first()) else ""
    drawn = dict(zip(distinct, frames.advance(campaign_id, distinct, address), strict=True))
    # Read again, so that nothing that happened after the link ended can go out on it.
    working = {link.pk for link in links}
    return [
        drawn[bookmark] if bookmark.link_id in working else Frame(bookmark, closing=Closing.RELOAD)
        for bookmark in bookmarks
    ]


class WatchSocket(PageSocket):
    async def enter(self) -> None:
        gallery: Rooms = self.scope["state"]["gallery"]
        token = self.scope["url_route"]["kwargs"]["token"]
        found = await gallery.read(_admit, token, self.scope["query_string"])
        if found is None:
            await self.turn_away(Closing.RELOAD)
            return
        await self.accept()
        campaign_id, bookmark = found
        if len(gallery.open_in(campaign_id)) >= limits.WATCHERS:
            await self.close(Closing.TOO_MANY)
            return
        gallery.add(campaign_id, self.outbox_in(gallery, campaign_id, bookmark))


def _admit(token: str, query: bytes) -> tuple[int, Bookmark] | None:
    link = WatchLink.objects.find(token)
    if link is None or (bookmark := find_bookmark(link, QueryDict(query))) is None:
        return None
    return link.campaign_id, bookmark
