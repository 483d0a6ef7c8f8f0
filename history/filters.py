"""Which entries a reader asked for. Only what they are shown of an entry can match."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from campaigns.feed import Seen
from campaigns.models import Audience, Campaign, Entry, Viewer
from campaigns.models.entry import EntryQuerySet
from history.reading import BATCH, read
from history.search import Search, searched_text
from history.word_index import candidates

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

    def includes(self, moment: datetime) -> bool:
        return not self.begins_after(moment) and not self.ends_before(moment)

    def begins_after(self, moment: datetime) -> bool:
        return bool(self.since and moment < self._start_of(self.since))

    def ends_before(self, moment: datetime) -> bool:
        return bool(self.until and moment >= self._start_of(self.until + timedelta(days=1)))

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

    def find(
        self,
        campaign: Campaign,
        viewer: Viewer,
        *,
        newest_first: bool = False,
        before: Entry | None = None,
    ) -> Iterator[Seen]:
        entries = self._entries(campaign)
        if before:
            entries = entries.filter(pk__lt=before.pk)
        batches: Iterable[EntryQuerySet] = [entries]
        if self.search:
            ids = sorted(candidates(campaign, viewer, self.search), reverse=newest_first)
            batches = (
                entries.filter(pk__in=ids[at : at + BATCH]) for at in range(0, len(ids), BATCH)
            )
        for batch in batches:
            yield from filter(
                self._admits, read(campaign, batch, viewer, newest_first=newest_first)
            )

    def _entries(self, campaign: Campaign) -> EntryQuerySet:
        entries = self.period.narrow(Entry.objects.filter(campaign=campaign))
        if self.audience == HIDDEN:
            entries = entries.exclude(audience=Audience.PUBLIC)
        elif self.audience:
            entries = entries.filter(audience=self.audience)
        return entries.filter(kind=self.kind) if self.kind else entries

    def _admits(self, seen: Seen) -> bool:
        _, kind, facts = seen
        is_narrowed = self.character or self.verdict
        if is_narrowed and not kind.matches(facts, self.character, self.verdict):
            return False
        return not self.search or self.search.is_in(searched_text(seen))
