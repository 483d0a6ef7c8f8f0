"""A long feed, summed up in blocks by whoever first reads it, so that a roll does none of the work.

An entry is only ever rewritten together with a new entry that `amends` it. So a digest is true
unless an entry past the last digest amends one in it, and it is made again when that entry is
digested in its turn. Readers get the entries themselves wherever no true digest covers them.

When what goes into a digest changes, a migration must delete every `Digest` and `Words`.
"""

import logging
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice

import msgspec
from django.db import OperationalError
from django.db.models import Max

from campaigns.changes import locked
from campaigns.feed import see
from campaigns.models import ONLOOKER, Audience, Campaign, Entry, Viewer
from campaigns.models.entry import EntryQuerySet
from history.counts import Counts
from history.models import Digest, Words
from history.search import searched_text
from history.stretches import stretches_in

BLOCK = 500
ANY_GM = Viewer(seat_id=0, is_gm=True)

log = logging.getLogger(__name__)


def pieces(campaign: Campaign, *fields: str) -> Iterator[Digest | EntryQuerySet]:
    """The whole feed in order: true digests with those fields loaded, and the entries between."""
    digests = list(campaign.digests.only("campaign", "first", "last", *fields).order_by("last"))
    rest = past(campaign, digests[-1].last if digests else 0)
    amended = set(rest.exclude(amends=None).values_list("amends", flat=True)) if digests else set()
    for digest in digests:
        yield entries_of(digest) if digest.covers_any(amended) else digest
    yield rest


def entries_of(digest: Digest) -> EntryQuerySet:
    return Entry.objects.filter(campaign=digest.campaign_id, pk__range=(digest.first, digest.last))


def past(campaign: Campaign, last: int) -> EntryQuerySet:
    return Entry.objects.filter(campaign=campaign, pk__gt=last)


def last_digested(campaign: Campaign) -> int:
    return campaign.digests.aggregate(found=Max("last"))["found"] or 0


def catch_up(campaign: Campaign, most_blocks: int | None = None) -> None:
    try:
        for _ in islice(count(), most_blocks):
            if not _digest_next_block(campaign):
                return
    except OperationalError as error:  # on a full disk, the history can still be read
        log.warning("The history could not be indexed (%s).", error)


def _digest_next_block(campaign: Campaign) -> bool:
    """The work is done before the lock is taken, which leaves rolls their turn."""
    done = last_digested(campaign)
    block = list(past(campaign, done).order_by("pk").values_list("pk", "amends")[:BLOCK])
    if len(block) < BLOCK:
        return False
    amended = {pk for _, pk in block if pk and pk <= done}
    earlier = campaign.digests.filter(last__gte=min(amended, default=done + 1))
    stale = [each for each in earlier.only("campaign", "first", "last") if each.covers_any(amended)]
    digests = [*stale, Digest(campaign=campaign, first=block[0][0], last=block[-1][0])]
    words = [
        each
        for digest in digests
        for each in _fill(campaign, digest)
        if each.pk > done or each.pk in amended
    ]
    with locked(campaign.pk) as now:
        if now.state != Campaign.State.READY:
            return False
        if last_digested(campaign) == done:  # or another reader was quicker
            for digest in digests:
                digest.save()
            Words.objects.filter(pk__in=amended).delete()
            Words.objects.bulk_create(words)
    return True


def _fill(campaign: Campaign, digest: Digest) -> list[Words]:
    entries = list(entries_of(digest).defer("record").order_by("pk"))
    gm, by_seat, words = Counts(), defaultdict[int, Counts](Counts), []
    for entry in entries:
        is_for_all = entry.audience == Audience.PUBLIC or not entry.seat_id
        player = ONLOOKER if is_for_all else Viewer(seat_id=entry.seat_id or 0, is_gm=False)
        players_text = gm_text = ""
        if seen := see(campaign, entry, player):
            by_seat[player.seat_id].count(seen)
            players_text = searched_text(seen)
        if in_full := see(campaign, entry, ANY_GM):
            gm.count(in_full)
            gm_text = "" if in_full == seen else searched_text(in_full)
        words.append(Words(entry_id=entry.pk, players=players_text, gm=gm_text))
    times = [entry.created_at for entry in entries]
    digest.earliest, digest.latest = min(times), max(times)
    digest.stretches = msgspec.to_builtins(stretches_in(campaign, entries_of(digest)))
    digest.gm_counts = gm.stored()
    digest.public_counts = by_seat.pop(ONLOOKER.seat_id, Counts()).stored()
    digest.own_counts = {str(seat): counts.stored() for seat, counts in by_seat.items()}
    return words
