"""The only writer of counters and numbers. Callers hold the campaign's lock.

A counter is known by its key, among those of its character. Each function that takes characters
reads their stored values first, so two changes both count even through two copies of one character.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from hashlib import blake2b

from campaigns import limits
from campaigns.keys import KEY_LENGTH, new_key
from campaigns.models import Campaign
from characters import falls
from characters.models import Character, CounterChange
from rules.counters import COUNTS, Counter, replay
from web.refusals import Refused
from web.text import same_name
from web.values import Value


class Moved(Value, frozen=True, kw_only=True):
    """What really happened to a counter. An NPC's is as secret as its scores."""

    counter: str
    """Its name at the time."""
    before: int
    after: int
    key: str = ""
    times_set: int = 0
    now_called: str = ""
    """Only in what was stored before counters had keys."""

    @property
    def counter_key(self) -> str:
        return self.key or key_of_older(self.now_called or self.counter)

    @property
    def by(self) -> int:
        return self.after - self.before

    def __str__(self) -> str:
        return f"{self.counter} {self.before} → {self.after}"


class Unmoved(Value, frozen=True, kw_only=True):
    why: str
    """A clause, such as “Guard has no counter”."""


def apply(changes: Iterable[tuple[Character, int]], roll: str = "") -> list[Moved | Unmoved]:
    """Moves each one's first counter. `roll` is the key by which `undo` finds that again."""
    changes = list(changes)
    with noting_falls(character for character, _ in changes):
        return [_apply(character, by, roll) for character, by in changes]


def undo(applied: Iterable[tuple[Character, Moved]], roll: str) -> list[Moved | Unmoved]:
    """Leaves each counter as if the roll had never been applied, with every later change made."""
    applied = list(applied)
    with noting_falls((character for character, _ in applied), undoes=True):
        return [_undo(character, was, roll) for character, was in applied]


def refill(characters: Iterable[Character]) -> None:
    """For a fresh start, which is no news."""
    for character in characters:
        character.refresh_from_db(fields=["stored_counters"])
        store(character, [counter.refilled() for counter in character.counters])


def give(character: Character, name: str, stated: int, *, is_number: bool = False) -> None:
    """A new one of that name, or else a number's value or a counter's maximum. Full stays full."""
    character.refresh_from_db(fields=["stored_counters"])
    counter = find(character, name)
    if counter is None:
        new = Counter.number(name, stated) if is_number else Counter.full(name, stated)
        store(character, [*character.counters, new])
    elif counter.is_number:
        put(character, counter.set_to(stated))
    elif is_number and not 0 < stated <= COUNTS.high:
        raise Refused(f"{character}’s {counter.name} is a counter, so it cannot be {stated}.")
    elif counter.value == counter.maximum < stated:
        put(character, counter.set_to(stated, stated))
    else:
        set_maximum(character, counter, stated)


def restate(character: Character, name: str, stated: int) -> None:
    """A number's value or a counter's maximum, from a sheet's form."""
    counter = find(character, name)
    if counter is None or not (counter.is_number or 0 < stated <= COUNTS.high):
        raise Refused(f"Someone has just changed {character}’s {name}. Save again.")
    if counter.is_number:
        put(character, counter.set_to(stated))
    else:
        set_maximum(character, counter, stated)


def starting(campaign: Campaign) -> list[Counter]:
    """What its new sheets start with."""
    return [each.counter for each in campaign.starting_counters.all()]


def offer_to_all(campaign: Campaign, counter: Counter) -> None:
    """To everyone who lacks it and has room."""
    lacking = [
        each
        for each in campaign.characters.in_play()
        if not find(each, counter.name) and len(each.counters) < limits.COUNTERS
    ]
    for character in lacking:
        write_on(character, [*character.counters, counter])
    Character.objects.bulk_update(lacking, ["stored_counters"], batch_size=100)
    campaign.mark_changed()


def find(character: Character, name: str) -> Counter | None:
    """For a name that someone typed."""
    return next((each for each in character.counters if same_name(each.name, name)), None)


def with_key(character: Character, key: str) -> Counter | None:
    return next((each for each in character.counters if each.key == key), None)


def key_of_older(name: str) -> str:
    """Before counters had keys they went by name, and so did the rolls applied to them."""
    return blake2b(name.casefold().encode(), digest_size=KEY_LENGTH // 2).hexdigest()


def move(character: Character, counter: Counter, by: int, roll: str = "") -> Moved:
    if not counter.is_number:  # which takes no Apply, so has nothing to undo
        _keep(character, counter, by, roll)
    return _put_moved(character, counter, counter.moved(by))


def set_maximum(character: Character, counter: Counter, maximum: int) -> None:
    if maximum != counter.maximum:
        _keep(character, counter, 0)
        put(character, counter.with_maximum(maximum))


def put(character: Character, counter: Counter) -> None:
    """In place of the one with its key. To change its numbers, set it, or use the two above."""
    store(character, [counter if each.key == counter.key else each for each in character.counters])


def store(character: Character, counters: Iterable[Counter]) -> None:
    """Changes are forgotten once their counter is set or removed."""
    before = character.counters
    write_on(character, counters)
    if character.counters == before:
        return
    character.save(update_fields=["stored_counters"])
    character.campaign.mark_changed()
    times_set = {each.key: each.times_set for each in character.counters}
    if ended := [each.key for each in before if times_set.get(each.key) != each.times_set]:
        character.counter_changes.filter(counter__in=ended).delete()


def write_on(character: Character, counters: Iterable[Counter]) -> None:
    """Without saving. New ones get keys, numbers come last, and only flags that are set stay."""
    keyed = [replace(each, key=each.key or new_key()) for each in counters]
    if len(keyed) > limits.COUNTERS:
        most = f"{limits.COUNTERS} counters and numbers"
        raise Refused(f"{character} has {most}, which is the most.", "name")
    character.stored_counters = [
        {name: value for name, value in asdict(each).items() if value is not False}
        for each in sorted(keyed, key=lambda each: each.is_number)
    ]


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


def _apply(character: Character, by: int, roll: str) -> Moved | Unmoved:
    first = character.first_counter
    if first is None:
        return Unmoved(why=f"{character} has no counter")
    if first.is_blank:
        return Unmoved(why=f"{character}’s {first.name} has no number yet")
    return move(character, first, by, roll)


def _undo(character: Character, was: Moved, roll: str) -> Moved | Unmoved:
    counter = with_key(character, was.counter_key)
    if counter is None:
        return Unmoved(why=f"{character}’s {was.counter} has since been removed")
    if counter.times_set != was.times_set:
        return Unmoved(why=f"{character}’s {counter.name} has since been set or refilled")
    kept = character.counter_changes.filter(counter=counter.key)
    is_kept = kept.filter(roll=roll).update(by=0, roll="")
    first = kept.first()
    if first is None:
        return _put_moved(character, counter, counter.moved(-was.by))
    if not is_kept:  # then it came before all that are, so the replay starts without it
        first.value -= was.by
        first.save(update_fields=["value"])
    value = replay(first.value, kept.values_list("maximum", "by"))
    return _put_moved(character, counter, counter.at(value))


def _keep(character: Character, counter: Counter, by: int, roll: str = "") -> None:
    CounterChange.objects.create(
        character=character,
        counter=counter.key,
        roll=roll,
        value=counter.value,
        maximum=counter.maximum,
        by=by,
    )


def _put_moved(character: Character, before: Counter, after: Counter) -> Moved:
    put(character, after)
    return Moved(
        counter=after.name,
        before=before.value,
        after=after.value,
        key=after.key,
        times_set=after.times_set,
    )
