"""Reading a ledger: as it is, and as its public lines alone would have left it."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from campaigns.models import Audience
from characters.models import Character, Movement


class LedgerLine(NamedTuple):
    at: datetime
    kind: str
    entry_id: int | None
    asked: int
    amount: int
    balance: int

    @property
    def label(self) -> str:
        return Movement.Kind(self.kind).label


def fitting(balance: int, asked: int, maximum: int) -> int:
    """What moves when that is asked of a pool."""
    return min(max(balance + asked, 0), maximum) - balance


def real_lines(character: Character) -> Iterator[LedgerLine]:
    movements = character.movements.order_by("pk")
    balance = 0
    for at, kind, entry, amount in movements.values_list("created_at", "kind", "entry", "amount"):
        balance += amount
        yield LedgerLine(at, kind, entry, amount, amount, balance)


def public_lines(character: Character) -> Iterator[LedgerLine]:
    """What really moved can tell of a hidden line, so each is played again by what it asked for."""
    columns = ("created_at", "kind", "entry", "entry__audience", "amount", "asked", "maximum")
    movements = character.movements.order_by("pk").values_list(*columns)
    balance = 0
    last_for_roll: dict[int, int] = {}
    for at, kind, entry, audience, amount, asked, maximum in movements:
        if entry and audience != Audience.PUBLIC:  # all that is left of it is its maximum
            kind, entry, asked = Movement.Kind.TAKEN, None, 0
        elif entry in last_for_roll:  # a void, or its undoing, moves back what was last moved
            asked = -last_for_roll[entry]
        elif asked is None:
            asked = amount
        amount = fitting(balance, asked, maximum)
        balance += amount
        if entry:
            last_for_roll[entry] = amount
        yield LedgerLine(at, kind, entry, asked, amount, balance)
