"""The drawer's buttons name a counter by its key, and tests by its name."""

from characters import counters
from tests.checks.taps import fresh


def key_of(character, name="HP"):
    return counters.find(fresh(character), name).key


def change(person, character, amount="", name="HP", **more):
    person.do("change-counter", character, counter=key_of(character, name), amount=amount, **more)
