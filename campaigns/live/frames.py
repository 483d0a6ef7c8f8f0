"""What each open page still lacks. Live delivery and catching up are this same code."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.feed import Articles
from campaigns.member_panels import seats_at_table
from campaigns.models import ONLOOKER, Campaign, Entry, Seat, Viewer
from campaigns.panels import Panel, all_panels
from campaigns.rows import DrawnPanel
from campaigns.view_as import viewer_for
from web.fingerprints import fingerprint
from web.prepared import prepared
from web.text import tidy

ENTRIES_A_FRAME = 100
MOST_TO_CATCH_UP = 2000


class Closing(IntEnum):
    """Why a socket is closed. The page reconnects by itself after any code below 4000."""

    TRY_AGAIN = 1011
    FELL_BEHIND = 1013
    RELOAD = 4205
    NO_SEAT = 4404
    TOO_MANY = 4429


class Bookmark(NamedTuple):
    """How much one page has been sent."""

    viewer: Viewer
    panels: tuple[Panel, ...]
    entry_id: int
    revision: int | None = None
    drawings: tuple[DrawnPanel, ...] = ()
    """Of its panels, as a socket was sent them."""
    panel_hashes: tuple[str, ...] = ()
    """All that a page with no socket can say of them."""
    sign_outs: int = 0
    """The campaign's count of them when this page's cookie was checked."""
    link_id: int | None = None
    """The watch link that let in a page with no seat."""


class Frame(NamedTuple):
    bookmark: Bookmark
    text: str = ""
    more: bool = False
    closing: Closing | None = None


def find_bookmark(seat: Seat, query: Mapping[str, object]) -> Bookmark | None:
    """Where a page stands that last saw the entry `after`. None if it had better reload.

    An empty `after` is a feed with nothing in it yet; none at all is a page with no feed.
    `panels` names those that the page shows, and `role` whom it was drawn for.
    """
    names = str(query["panels"]).split(",") if "panels" in query else all_panels()
    panels = tuple(panel for name, panel in all_panels().items() if name in names)
    viewer = viewer_for(seat, str(query.get("as", "")))
    if query.get("role", viewer.role) != viewer.role:
        return None
    seen = last_seen(seat.campaign, viewer, query)
    return (
        None if seen is None else Bookmark(viewer, panels, seen, sign_outs=seat.campaign.sign_outs)
    )


def last_seen(campaign: Campaign, viewer: Viewer, query: Mapping[str, object]) -> int | None:
    """The id of the entry `after`. None if the viewer has no such entry, or is too far behind."""
    ids = campaign.entries.narrowed_for(viewer).order_by("pk").values_list("pk", flat=True)
    if "after" not in query:
        return ids.last() or 0
    after = tidy(str(query["after"]))
    seen = ids.filter(key=after).first() if after else 0
    if seen is None or ids.filter(pk__gt=seen)[MOST_TO_CATCH_UP:].exists():
        return None
    return seen


def advance(campaign_id: int, bookmarks: Sequence[Bookmark], watched_at: str = "") -> list[Frame]:
    """The next frame for each page. Reads once, and draws once an audience."""
    # Entries come first: one that was added after a member's removal is then read with it.
    stands = {bookmark.entry_id for bookmark in bookmarks}
    news = {seen: _entries_after(campaign_id, seen, most=ENTRIES_A_FRAME) for seen in stands}
    if not (found := _campaign(campaign_id)):
        return [Frame(bookmark, closing=Closing.NO_SEAT) for bookmark in bookmarks]
    found[0].watched_at = watched_at
    framer = _Framer(found[0])
    return [framer.frame(bookmark, news[bookmark.entry_id]) for bookmark in bookmarks]


@prepared
def _entries_after(campaign_id: int, seen: int, *, most: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign_id=campaign_id, pk__gt=seen)
    return entries.defer("record").order_by("pk")[:most]


@prepared
def _campaign(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign_id)


class _Framer:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.articles = Articles(campaign)
        self.board = self.articles.board
        self._changes: dict[tuple[DrawnPanel, DrawnPanel], str] = {}

    def frame(self, bookmark: Bookmark, entries: list[Entry]) -> Frame:
        panels = ""
        if bookmark.revision != self.campaign.revision:
            if bookmark.viewer != ONLOOKER and (closing := self._lost_seat(bookmark)):
                return Frame(bookmark, closing=closing)
            panels, bookmark = self._changed_panels(bookmark)
        draw, viewer, html = self.articles.draw, bookmark.viewer, ""
        for entry in entries:
            if (article := draw(entry, viewer)) and entry.amends:
                html += f"<div data-amended>{draw(entry.amends, viewer)}</div>"
            html += article
        if entries:
            bookmark = bookmark._replace(entry_id=entries[-1].pk)
        return Frame(bookmark, html + panels, more=len(entries) == ENTRIES_A_FRAME)

    def _changed_panels(self, bookmark: Bookmark) -> tuple[str, Bookmark]:
        """Only what looks different, so that a secret change sends nothing at all."""
        drawn = tuple([self.board.draw(panel, bookmark.viewer) for panel in bookmark.panels])
        if bookmark.drawings:
            pairs = zip(bookmark.drawings, drawn, strict=True)
            changed = [self._change(then, now) for then, now in pairs if then != now]
        elif bookmark.panel_hashes:
            sent = zip(drawn, bookmark.panel_hashes, strict=True)
            changed = [drawing.html for drawing, then in sent if fingerprint(drawing.html) != then]
        else:
            changed = [drawing.html for drawing in drawn]
        return "".join(changed), bookmark._replace(revision=self.campaign.revision, drawings=drawn)

    def _change(self, earlier: DrawnPanel, drawing: DrawnPanel) -> str:
        pair = earlier, drawing
        if pair not in self._changes:
            self._changes[pair] = drawing.changes_since(earlier)
        return self._changes[pair]

    def _lost_seat(self, bookmark: Bookmark) -> Closing | None:
        viewer, is_gm = bookmark.viewer, self._is_gm_by_seat
        if viewer.seat_id not in is_gm or (
            viewer.viewed_by_id and not is_gm.get(viewer.viewed_by_id)
        ):
            return Closing.NO_SEAT
        if is_gm[viewer.seat_id] != viewer.is_gm:
            return Closing.RELOAD
        if bookmark.sign_outs != self.campaign.sign_outs:
            return Closing.TRY_AGAIN  # and show your cookie again
        return None

    @cached_property
    def _is_gm_by_seat(self) -> dict[int, bool]:
        return {seat.pk: seat.is_gm for seat in self.board.read(seats_at_table)}
