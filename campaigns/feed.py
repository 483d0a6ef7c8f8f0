"""Writing to the feed, and drawing it for one viewer. What an entry means is its app's affair."""

import logging
from dataclasses import dataclass
from functools import cache, cached_property

import msgspec
from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.safestring import SafeString

from campaigns.models import Audience, Campaign, Entry, Facts, Seat, Viewer
from web.drawing import draw

PAGE_SIZE = 50
UNREADABLE = "This entry cannot be shown. The server’s log says why."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Kind:
    """A kind of entry. Apps supply them, and `settings.FEED_KINDS` lists them."""

    name: str
    facts: type[msgspec.Struct]
    template: str
    gm_buttons: str = ""
    """A template that ends the GM's copy, so that the article itself is drawn once for all."""


@cache
def all_kinds() -> dict[str, Kind]:
    return {kind.name: kind for kind in map(import_string, settings.FEED_KINDS)}


class Notice(msgspec.Struct):
    """The facts of an entry that is just a line of news."""

    sentence: str


NOTICE = Kind("notice", Notice, "campaigns/entries/notice.html")


def announce(
    campaign: Campaign,
    sentence: str,
    *,
    audience: str = Audience.PUBLIC,
    seat_id: int | None = None,
    amends: Entry | None = None,
) -> Entry:
    """Appends a notice. With `amends`, open pages also redraw that earlier entry."""
    return Entry.objects.create(
        campaign=campaign,
        kind=NOTICE.name,
        facts=msgspec.to_builtins(Notice(sentence)),
        audience=audience,
        seat_id=seat_id,
        amends=amends,
    )


def tell(campaign: Campaign, seat_id: int | None, sentence: str) -> None:
    """A notice between one seat and the GM."""
    announce(campaign, sentence, audience=Audience.PRIVATE, seat_id=seat_id)


def actor(seat: Seat) -> str:
    """How a notice opens with someone's name. A GM may have left theirs as just "GM"."""
    if not seat.is_gm:
        return seat.name
    return "The GM" if seat.name == "GM" else f"{seat.name} (GM)"


class Printer:
    """Draws entries for viewers, once an audience however many viewers share it."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._drawn: dict[tuple[int, bool], _Article] = {}

    def draw(self, entry: Entry, viewer: Viewer) -> SafeString:
        facts = entry.facts_for(viewer)
        if facts is None:
            return SafeString()
        try:
            return self._draw(entry, facts, viewer)
        except Exception:  # whatever the cause, one entry must not shut its room
            log.exception("Entry %s of campaign %s cannot be drawn.", entry.key, self.campaign.pk)
            context = {"key": entry.key, "at": _time_of(entry), "sentence": UNREADABLE}
            return draw("campaigns/entries/unreadable.html", context)

    def _draw(self, entry: Entry, facts: Facts, viewer: Viewer) -> SafeString:
        audience = (entry.pk, facts is entry.facts)
        if audience not in self._drawn:
            self._drawn[audience] = _Article(self.campaign, entry, facts)
        article = self._drawn[audience]
        return article.with_gm_buttons if viewer.is_gm else article.plain


def _time_of(entry: Entry) -> str:
    return entry.created_at.isoformat(timespec="microseconds")


class _Article:
    def __init__(self, campaign: Campaign, entry: Entry, facts: Facts) -> None:
        self._kind = all_kinds()[entry.kind]
        # The template gets no model instance, so it cannot reach past `facts`.
        self._context = {
            "facts": msgspec.convert(facts, self._kind.facts),
            "key": entry.key,
            "audience": entry.audience,
            "at": _time_of(entry),
            "campaign_key": campaign.key,
        }
        self.plain = draw(self._kind.template, self._context)

    @cached_property
    def with_gm_buttons(self) -> SafeString:
        if not self._kind.gm_buttons:
            return self.plain
        body, end, _ = self.plain.rpartition("</article>")
        return SafeString(body + draw(self._kind.gm_buttons, self._context) + end)


@dataclass(frozen=True)
class Page:
    articles: list[SafeString]
    has_earlier: bool


def page(campaign: Campaign, viewer: Viewer, before: Entry | None = None) -> Page:
    """The latest entries that the viewer may see, oldest first."""
    entries = campaign.entries.narrowed_for(viewer).defer("record").order_by("-pk")
    if before:
        entries = entries.filter(pk__lt=before.pk)
    found = list(entries[: PAGE_SIZE + 1])
    printer = Printer(campaign)
    articles = [printer.draw(entry, viewer) for entry in reversed(found[:PAGE_SIZE])]
    return Page(articles, has_earlier=len(found) > PAGE_SIZE)
