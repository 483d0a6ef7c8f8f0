"""Writing to the feed, and drawing it for one viewer. What an entry means is its kind's affair."""

import logging
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from django.utils.safestring import SafeString

from campaigns.kinds import C, Kind, kinds_of
from campaigns.models import Audience, Campaign, Entry, Seat, Viewer
from campaigns.notices import BLANK, NOTICE, Notice, NoticeKind
from campaigns.panels import Board
from web.drawing import draw
from web.outages import DATABASE_DOWN

PAGE_SIZE = 50
LONGEST_PAGE = 200
UNREADABLE = "This entry cannot be shown. The server’s log says why."

log = logging.getLogger(__name__)


def append(
    campaign: Campaign,
    kind: Kind[C, Any],
    content: C,
    *,
    audience: str = Audience.PUBLIC,
    seat_id: int | None = None,
    amends: Entry | None = None,
) -> Entry:
    """The one way into the feed during play. With `amends`, open pages also redraw that entry."""
    entry = Entry(campaign=campaign, audience=audience, seat_id=seat_id, amends=amends)
    kind.write(entry, content).save()
    return entry


def announce(campaign: Campaign, sentence: str, **options: Any) -> Entry:
    """Appends a notice, with the options of `append`."""
    return append(campaign, NOTICE, sentence, **options)


def redraw(campaign: Campaign, entry: Entry) -> None:
    """Open pages, the history and Discord take up an entry that was rewritten. Nobody is told."""
    append(campaign, BLANK, "", audience=entry.audience, seat_id=entry.seat_id, amends=entry)


def tell(campaign: Campaign, seat_id: int | None, sentence: str) -> None:
    """A notice between one seat and the GM."""
    announce(campaign, sentence, audience=Audience.PRIVATE, seat_id=seat_id)


def tell_gm(campaign: Campaign, sentence: str) -> None:
    announce(campaign, sentence, audience=Audience.SECRET)


def report(seat: Seat, did: str, kind: NoticeKind = NOTICE) -> None:
    """Tells the table what someone did."""
    append(seat.campaign, kind, f"{actor(seat)} {did}")


def actor(seat: Seat) -> str:
    """How a notice opens with someone's name. A GM may have left theirs as just "GM"."""
    if not seat.is_gm:
        return seat.name
    return "The GM" if seat.name == "GM" else f"{seat.name} (GM)"


class Seen(NamedTuple):
    """An entry as one viewer may know it."""

    entry: Entry
    kind: Kind[Any, Any]
    facts: Any


def see(campaign: Campaign, entry: Entry, viewer: Viewer) -> Seen | None:
    if (facts := entry.facts_for(viewer)) is None or entry.kind == BLANK.name:
        return None
    try:
        kind = kinds_of(campaign.system)[entry.kind]
        return Seen(entry, kind, msgspec.convert(facts, kind.facts))
    except (KeyError, msgspec.ValidationError):
        return _unreadable(entry)


def _unreadable(entry: Entry) -> Seen:
    log.exception("Entry %s of campaign %s cannot be shown.", entry.key, entry.campaign_id)
    return Seen(entry, NOTICE, Notice(sentence=UNREADABLE))


class Articles:
    """Draws entries for viewers, once per audience however many viewers share it."""

    def __init__(self, campaign: Campaign) -> None:
        self.board = Board(campaign)
        self._drawn: dict[tuple[int, bool], _Article] = {}

    def draw(self, entry: Entry, viewer: Viewer) -> SafeString:
        facts = entry.facts_for(viewer)
        if facts is None:
            return SafeString()
        audience = (entry.pk, facts is entry.facts)
        try:
            if audience not in self._drawn:
                kind = kinds_of(self.board.campaign.system)[entry.kind]
                self._drawn[audience] = _Article(
                    self.board, entry, kind, msgspec.convert(facts, kind.facts)
                )
            return self._drawn[audience].drawn_for(viewer)
        except DATABASE_DOWN:
            raise  # the entry is sound, and is drawn when the database is back
        except Exception:  # whatever else the cause, one entry must not shut its room
            return _Article(self.board, *_unreadable(entry)).drawn_for(viewer)


def seat_keys(campaign: Campaign) -> dict[int | None, str]:
    return dict(campaign.seats.values_list("pk", "key"))


class _Article:
    """One audience's body of an entry, with each viewer's buttons."""

    def __init__(self, board: Board, entry: Entry, kind: Kind[Any, Any], facts: Any) -> None:
        self._board, self._kind, self._facts = board, kind, facts
        self._by_offer: dict[Hashable, SafeString] = {}
        # The templates get no model instance, so they cannot reach past `facts`.
        self._context = {
            "facts": facts,
            "key": entry.key,
            "audience": entry.audience,
            "seat_key": lambda: board.read(seat_keys).get(entry.seat_id),  # a query, if it is used
            "at": entry.created_at.isoformat(timespec="microseconds"),
            "campaign_key": board.campaign.key,
            "home": board.campaign.home,
            "is_routine": kind.is_routine(entry),
            "css_class": kind.css_class(facts, entry.audience),
        }
        self._context["body"] = draw(kind.template, self._context)

    def drawn_for(self, viewer: Viewer) -> SafeString:
        kind = self._kind
        offer = kind.buttons and kind.offer(self._facts, viewer, self._board)
        if offer not in self._by_offer:
            context = self._context | {"offer": offer, "buttons": kind.buttons}
            self._by_offer[offer] = draw("campaigns/entries/article.html", context)
        return self._by_offer[offer]


@dataclass(frozen=True)
class Page:
    articles: list[SafeString]
    has_earlier: bool


def page(campaign: Campaign, viewer: Viewer, before: Entry | None = None) -> Page:
    """The latest entries that the viewer may see, oldest first."""
    entries = campaign.entries.narrowed_for(viewer).defer("record").order_by("-pk")
    if before:
        entries = entries.filter(pk__lt=before.pk)
    found, size = list(entries[: PAGE_SIZE + 1]), PAGE_SIZE
    if any(entry.kind == BLANK.name for entry in found):  # which must not fill the page
        found = list(entries[: LONGEST_PAGE + 1])
        shown = [at for at, entry in enumerate(found) if entry.kind != BLANK.name]
        size = shown[PAGE_SIZE] if len(shown) > PAGE_SIZE else LONGEST_PAGE
    draw = Articles(campaign).draw
    return Page(
        [draw(entry, viewer) for entry in reversed(found[:size])],
        has_earlier=len(found) > size,
    )
