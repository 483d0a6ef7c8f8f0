"""Which entries a reader asked for. Only what they are shown of an entry can match."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from campaigns.feed import Seen
from campaigns.models import Audience, Campaign, Entry, Viewer
from campaigns.models.entry import EntryQuerySet
from history.reading import read
from history.search import Search

HIDDEN = "hidden"


@dataclass(frozen=True)
class Period:
    """Whole days on the reader's clock, both ends included."""

    zone: tzinfo
    since: date | None = None
    until: date | None = None

    def narrow(self, entries: EntryQuerySet) -> EntryQuerySet:
        if self.since:
            entries = entries.filter(created_at__gte=self._start_of(self.since))
        if self.until:
            entries = entries.filter(created_at__lt=self._start_of(self.until + timedelta(days=1)))
        return entries

    def _start_of(self, day: date) -> datetime:
        return datetime.combine(day, time.min, self.zone)


@dataclass(frozen=True)
class Filter:
    period: Period
    search: Search
    character: str = ""
    kind: str = ""
    verdict: str = ""
    audience: str = ""

    def oldest_first(self, campaign: Campaign, viewer: Viewer) -> Iterator[Seen]:
        return filter(self._admits, read(campaign, self._entries(campaign), viewer))

    def newest_first(
        self, campaign: Campaign, viewer: Viewer, before: Entry | None = None
    ) -> Iterator[Seen]:
        entries = self._entries(campaign)
        if before:
            entries = entries.filter(pk__lt=before.pk)
        return filter(self._admits, read(campaign, entries, viewer, newest_first=True))

    def _entries(self, campaign: Campaign) -> EntryQuerySet:
        entries = self.period.narrow(Entry.objects.filter(campaign=campaign))
        if self.audience == HIDDEN:
            entries = entries.exclude(audience=Audience.PUBLIC)
        elif self.audience:
            entries = entries.filter(audience=self.audience)
        return entries.filter(kind=self.kind) if self.kind else entries

    def _admits(self, seen: Seen) -> bool:
        entry, kind, facts = seen
        if (self.character or self.verdict) and not kind.matches(
            facts, self.character, self.verdict
        ):
            return False
        hush = [] if entry.audience == Audience.PUBLIC else [entry.audience]
        return not self.search or self.search.finds([*kind.words(facts), *hush])
