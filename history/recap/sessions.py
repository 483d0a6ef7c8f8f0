"""A campaign's sessions. They are worked out from the feed, and only the GM's words are stored."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.models import ONLOOKER, Campaign, Entry
from campaigns.models.entry import EntryQuerySet
from history import digests
from history.models import Digest
from history.stretches import Stretch, joined, stretches_in

BLOCKS_A_VISIT = 2
"""More than an evening adds. The list is no reason to wait for a whole import to be digested."""


@dataclass
class Session:
    campaign: Campaign
    number: int
    stretch: Stretch
    name: str = ""
    summary: str = ""

    def __str__(self) -> str:
        return self.name or f"Session {self.number}"

    @property
    def key(self) -> str:
        return self.stretch.key

    @property
    def ids(self) -> tuple[int, int]:
        return self.stretch.first, self.stretch.last

    @property
    def titles(self) -> list[str]:
        return list(dict.fromkeys(self.stretch.titles))

    @property
    def entries(self) -> EntryQuerySet:
        return Entry.objects.filter(campaign=self.campaign, pk__range=self.ids)


def all_sessions(campaign: Campaign) -> list[Session]:
    """Oldest first. Notices alone, as when someone joins between games, make no session."""
    played = (stretch for stretch in joined(_stretches(campaign)) if stretch.has_play)
    sessions = [Session(campaign, number, stretch) for number, stretch in enumerate(played, 1)]
    # A revealed roll can join two sessions. The earlier name then stays, and both summaries.
    for named in campaign.session_names.order_by("entry"):
        if session := holding(sessions, named.entry_id):
            session.name = session.name or named.name
            session.summary = f"{session.summary}\n\n{named.summary}".strip()
    return sessions


def sessions_to_list(campaign: Campaign) -> list[Session]:
    """Newest first."""
    digests.catch_up(campaign, BLOCKS_A_VISIT)
    return all_sessions(campaign)[::-1]


def holding(sessions: list[Session], entry_id: int) -> Session | None:
    place = bisect_right(sessions, entry_id, key=lambda session: session.stretch.first)
    return sessions[place - 1] if place and entry_id <= sessions[place - 1].stretch.last else None


def find_session(campaign: Campaign, key: str, among: list[Session] | None = None) -> Session:
    """By any of its public entries, so that a link outlives a change of its first."""
    entry = get_object_or_404(campaign.entries.narrowed_for(ONLOOKER).only("campaign"), key=key)
    if session := holding(among or all_sessions(campaign), entry.pk):
        return session
    raise Http404


def _stretches(campaign: Campaign) -> Iterator[Stretch]:
    for piece in digests.pieces(campaign, "stretches"):
        if isinstance(piece, Digest):
            yield from msgspec.convert(piece.stretches, list[Stretch])
        else:
            yield from stretches_in(campaign, piece)
