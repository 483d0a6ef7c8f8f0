"""Counters and numbers, as their owner or the GM keeps them. Only a fall or a rise is announced."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from campaigns import limits
from campaigns.changes import action, gm_action
from campaigns.models import Seat
from characters import counters
from characters.lookup import own_character
from characters.models import Character
from rules.counters import COUNTS, NUMBERS, Counter
from rules.limits import Limits
from web.refusals import Refused
from web.text import same_name


@action
def add_counter(seat: Seat, key: str, counter: Counter) -> None:
    character = own_character(seat, key)
    _require_new_name(character, counter.name)
    counters.store(character, [*character.counters, counter])


@action
def move_counter(seat: Seat, key: str, counter: str, by: int) -> None:
    with _changing(seat, key, counter) as (character, old):
        if old.is_number:
            _require_within(NUMBERS, old, old.value + by)
        elif old.is_blank:
            raise Refused(f"{old.name} has no number yet. Type one, and tap Set.", "amount")
        counters.move(character, old, by)


@action
def set_counter(seat: Seat, key: str, counter: str, value: int, maximum: int | None = None) -> None:
    """The first number that a blank counter gets is its maximum too."""
    with _changing(seat, key, counter) as (character, old):
        if old.is_number:
            _require_no_maximum(old, maximum, "amount")
            _require_within(NUMBERS, old, value)
            counters.put(character, old.set_to(value))
            return
        if maximum is None:
            maximum = old.maximum or value
        _require_within(COUNTS, old, value)
        _require_within(COUNTS, old, maximum)
        if not maximum:
            raise Refused(f"{old.name} needs a maximum of 1 or more.", "amount")
        if value > maximum:
            raise Refused(f"{old.name} goes up to {maximum}. Raise its maximum first.", "amount")
        counters.put(character, old.set_to(value, maximum))


@action
def edit_counter(seat: Seat, key: str, counter: str, name: str, maximum: int | None) -> None:
    """What is left blank stays as it is."""
    with _changing(seat, key, counter) as (character, old):
        _require_no_maximum(old, maximum, "maximum")
        if name and not same_name(name, old.name):
            _require_new_name(character, name)
        renamed = replace(old, name=name or old.name)
        counters.put(character, renamed)
        counters.set_maximum(character, renamed, maximum or old.maximum)


@action
def put_counter_first(seat: Seat, key: str, counter: str) -> None:
    with _changing(seat, key, counter) as (character, first):
        counters.store(character, sorted(character.counters, key=lambda each: each != first))


@action
def remove_counter(seat: Seat, key: str, counter: str) -> None:
    with _changing(seat, key, counter) as (character, gone):
        counters.store(character, [each for each in character.counters if each != gone])


@gm_action
def add_starting_counter(seat: Seat, counter: Counter, *, for_all: bool) -> None:
    """`for_all` also gives it to everyone already here who lacks it and has room."""
    campaign, name = seat.campaign, counter.name
    taken = list(campaign.starting_counters.values_list("name", flat=True))
    if any(same_name(name, each) for each in taken):
        raise Refused(f"New sheets already start with {name}.", "name")
    if len(taken) >= limits.COUNTERS:
        raise Refused(f"A sheet holds at most {limits.COUNTERS} counters and numbers.", "name")
    value = counter.stated if counter.is_number else None
    campaign.starting_counters.create(
        name=name, maximum=counter.maximum, is_number=counter.is_number, value=value
    )
    if for_all:
        counters.offer_to_all(campaign, counter)


@gm_action
def remove_starting_counter(seat: Seat, name: str) -> None:
    """Whoever has it keeps it."""
    removed, _ = seat.campaign.starting_counters.filter(name=name).delete()
    if not removed:
        raise Refused(f"New sheets no longer start with {name}.")


@contextmanager
def _changing(seat: Seat, key: str, counter_key: str) -> Iterator[tuple[Character, Counter]]:
    character = own_character(seat, key)
    counter = counters.with_key(character, counter_key)
    if counter is None:
        raise Refused(f"{character} no longer has that counter.")
    with counters.noting_falls([character]):
        yield character, counter


def _require_new_name(character: Character, name: str) -> None:
    if taken := counters.find(character, name):
        what = "number" if taken.is_number else "counter"
        raise Refused(f"{character} already has a {what} called {name}.", "name")


def _require_no_maximum(counter: Counter, maximum: int | None, field: str) -> None:
    if counter.is_number and maximum is not None:
        raise Refused(f"{counter.name} is a number, which has no maximum.", field)


def _require_within(within: Limits, counter: Counter, value: int) -> None:
    if not within.low <= value <= within.high:
        reach = f"from {within.low} to {within.high}".replace("-", "−")
        raise Refused(f"{counter.name} can go {reach}.", "amount")
