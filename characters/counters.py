"""The only writer of counters. Callers hold the campaign's lock.

A counter is known by its name. Each function reads the stored values first, so two changes both
count even when they come through two copies of one character.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import msgspec

from campaigns import limits
from campaigns.models import Campaign
from characters import falls
from characters.models import Character
from rules.counters import Counter
from web.refusals import Refused
from web.text import same_name
from web.values import Value


class Moved(Value, frozen=True, kw_only=True):
    """What really happened to a counter. An NPC's is as secret as its scores."""

    counter: str
    before: int
    after: int
    now_called: str = ""
    """If the counter has been renamed since."""

    @property
    def name(self) -> str:
        return self.now_called or self.counter

    @property
    def by(self) -> int:
        return self.after - self.before

    def __str__(self) -> str:
        return f"{self.counter} {self.before} → {self.after}"


def apply(changes: Iterable[tuple[Character, int]]) -> list[Moved | None]:
    """Moves each one's first counter. None for a character who has no number there."""
    changes = list(changes)
    with noting_falls(character for character, _ in changes):
        return [_move(each, next(iter(each.counters), None), by) for each, by in changes]


def undo(applied: Iterable[tuple[Character, Moved]]) -> list[Moved | None]:
    """Moves back what was moved, as far as it fits. None where that counter is gone."""
    applied = list(applied)
    with noting_falls((character for character, _ in applied), undoes=True):
        return [_move(each, find(each, was.name), -was.by) for each, was in applied]


def refill(characters: Iterable[Character]) -> None:
    """For a fresh start, which is no news."""
    for character in characters:
        character.refresh_from_db(fields=["stored_counters"])
        store(character, [counter.refilled() for counter in character.counters])


def give(character: Character, name: str, maximum: int) -> None:
    """A full counter of that name, or a new maximum for the one that is there."""
    character.refresh_from_db(fields=["stored_counters"])
    counter = find(character, name) or Counter(name)
    put(character, counter.with_maximum(maximum))


def start(character: Character) -> None:
    """What the campaign's new sheets start with."""
    starting = character.campaign.starting_counters.all()
    store(character, [Counter(each.name, each.maximum, each.maximum) for each in starting])


def offer_to_all(campaign: Campaign, counter: Counter) -> None:
    """To everyone who lacks it and has room."""
    lacking = [
        each
        for each in campaign.characters.in_play()
        if not find(each, counter.name) and len(each.counters) < limits.COUNTERS
    ]
    for character in lacking:
        character.stored_counters.append(msgspec.to_builtins(counter))
    Character.objects.bulk_update(lacking, ["stored_counters"], batch_size=100)
    campaign.mark_changed()


def find(character: Character, name: str) -> Counter | None:
    return next((each for each in character.counters if same_name(each.name, name)), None)


def put(character: Character, counter: Counter) -> None:
    """In place of its namesake, or else last."""
    old = find(character, counter.name)
    kept = [counter if each == old else each for each in character.counters]
    store(character, kept if old else [*kept, counter])


def store(character: Character, counters: Iterable[Counter]) -> None:
    stored = msgspec.to_builtins(list(counters))
    if len(stored) > limits.COUNTERS:
        raise Refused(f"{character} has {limits.COUNTERS} counters, which is the most.", "name")
    if stored != character.stored_counters:
        character.stored_counters = stored
        character.save(update_fields=["stored_counters"])
        character.campaign.mark_changed()


@contextmanager
def noting_falls(characters: Iterable[Character], *, undoes: bool = False) -> Iterator[None]:
    """Brings their counters up to date, and afterwards tells who went down or got up."""
    watched = list(characters)
    for character in watched:
        character.refresh_from_db(fields=["stored_counters"])
    were_down = [character.is_down for character in watched]
    yield
    turned = (each for each, was in zip(watched, were_down, strict=True) if each.is_down != was)
    falls.tell(turned, undoes=undoes)


def _move(character: Character, before: Counter | None, by: int) -> Moved | None:
    if before is None or before.is_blank:
        return None
    after = before.moved(by)
    put(character, after)
    return Moved(counter=before.name, before=before.value, after=after.value)
