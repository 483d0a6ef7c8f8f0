"""Which entries a reader asked for. Only what they are shown of an entry can match."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from campaigns.models import Audience, Campaign, Entry, Viewer
from campaigns.models.entry import EntryQuerySet
from history.reading import Seen, Shown, read
from history.search import Search

VOIDED, CORRECTED = "voided", "corrected"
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
        return filter(self._admits, read(self._entries(campaign), viewer))

    def newest_first(
        self, campaign: Campaign, viewer: Viewer, before: Entry | None = None
    ) -> Iterator[Seen]:
        entries = self._entries(campaign)
        if before:
            entries = entries.filter(pk__lt=before.pk)
        return filter(self._admits, read(entries, viewer, newest_first=True))

    def _entries(self, campaign: Campaign) -> EntryQuerySet:
        entries = self.period.narrow(Entry.objects.filter(campaign=campaign))
        if self.audience == HIDDEN:
            entries = entries.exclude(audience=Audience.PUBLIC)
        elif self.audience:
            entries = entries.filter(audience=self.audience)
        return entries.filter(kind=self.kind) if self.kind else entries

    def _admits(self, seen: Seen) -> bool:
        if (self.character or self.verdict) and not self._has_roller(seen.shown):
            return False
        return not self.search or self.search.finds(_words(seen))

    def _has_roller(self, shown: Shown) -> bool:
        """In a contest, the character and the verdict must be those of the same side."""
        if shown.who:
            return shown.who.key == self.character and not self.verdict
        return any(
            self.character in ("", result.who.key)
            and self.verdict in ("", *_verdicts(shown, place))
            for place, result in enumerate(shown.results)
        )


def _verdicts(shown: Shown, place: int) -> Iterator[str | None]:
    yield VOIDED if shown.voided else shown.results[place].verdict
    if shown.is_corrected(place):
        yield CORRECTED


def _words(seen: Seen) -> Iterator[str]:
    """All that its card says in words."""
    entry, shown = seen
    yield from (shown.sentence, shown.note)
    if entry.audience != Audience.PUBLIC:
        yield entry.audience
    if shown.voided:
        yield "Voided by the GM"
    if shown.earlier:
        yield "Corrected by the GM"
    for result in shown.results:
        if result.sd:
            yield f"−{result.sd} SD"
        if result.verdict:
            yield str(result.verdict.label)
        yield from (result.title, result.sum, result.goal, *result.tags)
        yield from (die.opens for die in result.dice if die.opens)
