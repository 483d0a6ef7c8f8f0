"""The only writer of SD. Callers hold the campaign's lock, and pass characters read under it."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F

from campaigns.models import Audience, Entry
from characters.ledger_lines import LedgerLine, fitting, public_lines
from characters.models import Character, Movement
from characters.signals import pool_falling
from web.refusals import Refused

Kind = Movement.Kind


class Change(NamedTuple):
    """In SD, whichever way they went."""

    asked: int
    moved: int


class PoolMoved(NamedTuple):
    character: Character
    real: Change
    public: Change
    """As the other players see it."""


def open_pools(newcomers: Iterable[Character]) -> None:
    """Each starts full."""
    pooled = [each for each in newcomers if each.sd_max]
    for each in pooled:
        each.sd = each.sd_max
    Character.objects.filter(pk__in=[each.pk for each in pooled]).update(sd=F("sd_max"))
    Movement.objects.bulk_create(
        Movement(character=each, kind=Kind.START, amount=each.sd, maximum=each.sd)
        for each in pooled
    )


def require_free(character: Character, amount: int, field: str = "") -> None:
    if amount > character.sd_free:
        held = " that are not held for a contest" if character.sd_held else ""
        raise Refused(
            f"That takes {amount} SD, and {character} has {character.sd_free}{held}.", field
        )


def pay(character: Character, amount: int, entry: Entry) -> None:
    if amount:
        require_free(character, amount)
        seen = min(amount, character.sd_public) if entry.audience == Audience.PUBLIC else 0
        _write_line(character, -amount, Kind.PAYMENT, entry=entry)
        _set_pool(character, character.sd - amount, character.sd_public - seen)


def refund(entry: Entry) -> list[PoolMoved]:
    """Returns what was paid for an entry, up to each maximum."""
    return [_move_back(paid, Kind.REFUND, paid.turn) for paid in _latest(entry, Kind.PAYMENT)]


def undo_refund(entry: Entry) -> list[PoolMoved]:
    """Charges what came back, as far as it is there."""
    return [_move_back(back, Kind.PAYMENT, back.turn + 1) for back in _latest(entry, Kind.REFUND)]


def reveal(entry: Entry) -> None:
    """The entry has become public, and so has what was paid for it."""
    for paid in _latest(entry, Kind.PAYMENT):
        recount(paid.character)


def recount(character: Character) -> None:
    """Works out anew what the other players see of a pool."""
    _set_pool(character, character.sd, _last_public_line(character).balance)


def hold(character: Character, amount: int, field: str = "") -> None:
    """Sets SD aside for a contest. The pool that others see does not move."""
    require_free(character, amount, field)
    character.sd_held += amount
    character.save(update_fields=["sd_held"])


def release(character: Character, amount: int) -> None:
    character.sd_held -= amount
    character.save(update_fields=["sd_held"])


def restore(character: Character, amount: int | None = None) -> PoolMoved:
    """By an amount, or in full."""
    if not character.sd_max:
        return PoolMoved(character, Change(0, 0), Change(0, 0))
    return _adjust(character, character.sd_max if amount is None else amount, Kind.RESTORED)


def take(character: Character, amount: int) -> PoolMoved:
    return _adjust(character, -amount, Kind.TAKEN)


def set_maximum(character: Character, maximum: int) -> None:
    """A lower maximum takes what no longer fits. A higher one fills nothing."""
    is_lower, character.sd_max = maximum < character.sd_max, maximum
    if is_lower:
        _adjust(character, 0, Kind.TAKEN)
    else:
        character.save(update_fields=["sd_max"])


def _latest(entry: Entry, kind: Kind) -> list[Movement]:
    """Each character's last movement of that kind for the entry."""
    movements = Movement.objects.filter(entry=entry, kind=kind).select_related("character")
    return list({each.character_id: each for each in movements.order_by("pk")}.values())


def _adjust(character: Character, asked: int, kind: Kind) -> PoolMoved:
    """Even if nothing moves it is a line, for something may once a hidden roll is revealed."""
    amount = fitting(character.sd, asked, character.sd_max)
    seen = fitting(character.sd_public, asked, character.sd_max)
    _write_line(character, amount, kind, asked=None if asked == amount else asked)
    _set_pool(character, character.sd + amount, character.sd_public + seen)
    return PoolMoved(character, Change(abs(asked), abs(amount)), Change(abs(asked), abs(seen)))


def _move_back(last: Movement, kind: Kind, turn: int) -> PoolMoved:
    character = last.character
    amount = fitting(character.sd, -last.amount, character.sd_max)
    _write_line(character, amount, kind, entry=last.entry, turn=turn)
    seen = _last_public_line(character)
    _set_pool(character, character.sd + amount, seen.balance)
    real = Change(abs(last.amount), abs(amount))
    return PoolMoved(character, real, Change(abs(seen.asked), abs(seen.amount)))


def _last_public_line(character: Character) -> LedgerLine:
    return deque(public_lines(character), maxlen=1).pop()


def _write_line(character: Character, amount: int, kind: Kind, **more: object) -> None:
    character.movements.create(kind=kind, amount=amount, maximum=character.sd_max, **more)
    character.campaign.mark_changed()


def _set_pool(character: Character, sd: int, public: int) -> None:
    public = min(public, character.sd_max)
    if sd < character.sd_held:  # refusing to take them would tell the GM a sealed boost
        pool_falling.send(Character, character=character, to=sd, seen_to=public)
        character.refresh_from_db(fields=["sd_held"])
    character.sd, character.sd_unseen = sd, public - sd
    character.save(update_fields=["sd", "sd_max", "sd_unseen"])
