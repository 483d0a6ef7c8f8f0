"""Falls in a recap. One that was undone never happened, and one that stands had a cause."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy

from campaigns.feed import Seen
from campaigns.models import ONLOOKER
from campaigns.who import Who
from characters.falls import FALLS, FallFacts, Falls
from checks.kinds import record_in
from history.reading import read
from history.recap.sessions import Session

Struck = dict[int, set[str]]
"""By entry: the keys of the characters to leave out of it."""


def without_undone_falls(session: Session, entries: Iterable[Seen]) -> Iterator[Seen]:
    """The undoing may lie beyond these entries, anywhere in the session."""
    struck = _struck(session)
    for seen in entries:
        if not (keys := struck.get(seen.entry.pk)):
            yield seen
            continue
        left = Falls(down=_but(seen.facts.down, keys), up=_but(seen.facts.up, keys))
        if left.down or left.up:
            yield Seen(FALLS.write(copy(seen.entry), left), FALLS, FALLS.facts_of(left))


def last_blows(session: Session) -> set[int]:
    """The ids of the public rolls that felled a party member. What moved on an NPC is secret."""
    applied = session.entries.narrowed_for(ONLOOKER).filter(record__has_key="applied")
    return {
        entry.pk
        for entry in applied.iterator()
        for each in record_in(session.campaign, entry).applied
        if not each.is_npc and each.moved and each.moved.before > each.moved.after == 0
    }


def _struck(session: Session) -> Struck:
    struck: Struck = defaultdict(set)
    standing = defaultdict[str, list[tuple[int, bool]]](list)  # by character: entry, went down
    falls = session.entries.filter(kind=FALLS.name)
    for entry, _, facts in read(session.campaign, falls, ONLOOKER):
        if not isinstance(facts, FallFacts):
            continue
        for who in facts.down + facts.up:
            lines, is_down = standing[who.key], who in facts.down
            if facts.undoes and lines and lines[-1][1] != is_down:
                undone = lines.pop()[0]
                struck[undone].add(who.key)
                struck[entry.pk].add(who.key)
            else:
                lines.append((entry.pk, is_down))
    return struck


def _but(named: tuple[Who, ...], keys: set[str]) -> tuple[Who, ...]:
    return tuple(who for who in named if who.key not in keys)
