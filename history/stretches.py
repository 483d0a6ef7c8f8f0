"""The feed, cut wherever the table fell silent. Only public entries count, so no secret shows."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from campaigns.kinds import kinds_of
from campaigns.models import ONLOOKER, Campaign
from campaigns.models.entry import EntryQuerySet
from campaigns.notices import NoticeKind
from checks.kinds import roll_kinds
from history.reading import BATCH, read
from scenes.heading import HEADING, Heading

SILENCE = timedelta(hours=6)


class Stretch(Struct, array_like=True):
    """Public entries with no silence between them."""

    key: str
    """Of the first."""
    first: int
    last: int
    began: datetime
    ended: datetime
    rolls: int
    has_play: bool
    """It holds more than notices."""
    titles: list[str]


def stretches_in(campaign: Campaign, entries: EntryQuerySet) -> list[Stretch]:
    public, rolls = entries.narrowed_for(ONLOOKER), roll_kinds(campaign)
    notices = {n for n, kind in kinds_of(campaign.system).items() if isinstance(kind, NoticeKind)}
    titles = {
        entry.pk: [facts.title]
        for entry, _, facts in read(campaign, public.filter(kind=HEADING.name), ONLOOKER)
        if isinstance(facts, Heading) and facts.title
    }
    rows = public.order_by("pk").values_list("key", "pk", "created_at", "kind").iterator(BATCH)
    each = (
        Stretch(key, pk, pk, at, at, int(kind in rolls), kind not in notices, titles.get(pk, []))
        for key, pk, at, kind in rows
    )
    return list(joined(each))


def joined(stretches: Iterable[Stretch]) -> Iterator[Stretch]:
    """Each takes in those that follow it without a silence."""
    going_on = None
    for stretch in stretches:
        if going_on and stretch.began - going_on.ended < SILENCE:
            going_on.last, going_on.ended = stretch.last, stretch.ended
            going_on.rolls += stretch.rolls
            going_on.has_play |= stretch.has_play
            going_on.titles += stretch.titles
            continue
        if going_on:
            yield going_on
        going_on = stretch
    if going_on:
        yield going_on
