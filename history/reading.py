"""The feed as one reader may see it, any distance back, a batch at a time."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from campaigns.feed import UNREADABLE
from campaigns.models import Entry, Facts, Seat, Viewer
from campaigns.models.entry import EntryQuerySet
from characters.models import Character
from checks.cards import Card, Result, Who

FIRST_BATCH = 64
"""Enough for a page with no filter."""
BATCH = 1000

WHOLE_TABLE = Viewer(seat_id=0, is_gm=False)
"""A player with no seat, who is in on nothing."""

log = logging.getLogger(__name__)


class Shown(Card, frozen=True, kw_only=True):
    """The facts of any kind of entry: a card, a line of chat or a notice."""

    results: tuple[Result, ...] = ()
    who: Who | None = None
    text: str = ""

    def is_corrected(self, place: int) -> bool:
        """In a contest, a side whose verdict merely followed from the other's correction is not."""
        if not self.earlier:
            return False
        changed = [
            any(replace(version[at], verdict=now.verdict) != now for version in self.earlier)
            for at, now in enumerate(self.results)
        ]
        # A reader who sees no change is not told whose hidden numbers it was in.
        return changed[place] or not any(changed)


class Seen(NamedTuple):
    entry: Entry
    shown: Shown


def read(entries: EntryQuerySet, viewer: Viewer, *, newest_first: bool = False) -> Iterator[Seen]:
    """Each batch starts from the last id, so the cost of one does not grow with the campaign."""
    order, beyond = ("-pk", "pk__lt") if newest_first else ("pk", "pk__gt")
    visible = entries.narrowed_for(viewer).defer("record").order_by(order)
    batch = list(visible[:FIRST_BATCH])
    while batch:
        for entry in batch:
            if facts := entry.facts_for(viewer):
                yield Seen(entry, _shown(entry, facts))
        batch = list(visible.filter(**{beyond: batch[-1].pk})[:BATCH])


def _shown(entry: Entry, facts: Facts) -> Shown:
    try:
        return msgspec.convert(facts, Shown)
    except msgspec.ValidationError as error:
        log.error("Entry %s of campaign %s cannot be read: %s", entry.key, entry.campaign_id, error)
        return Shown(sentence=UNREADABLE)


def characters_for(seat: Seat) -> list[Character]:
    """Removed ones too, as their rolls remain. By name, since their age could tell of a secret."""
    characters = seat.campaign.characters.all()
    known = characters if seat.is_gm else characters.filter(on_stage=True)
    return sorted(known, key=lambda c: (c.removed, c.is_npc, c.name.casefold()))
