"""The only writer of SD. Callers hold the campaign's lock, and pass characters read under it."""

from campaigns.models import Entry
from characters.models import Character, Movement
from characters.signals import pool_falling
from web.refusals import Refused

Kind = Movement.Kind


def open_pool(character: Character, maximum: int) -> None:
    character.sd_max = maximum
    _move(character, maximum, Kind.START)


def require_free(character: Character, amount: int, field: str = "") -> None:
    if amount > character.sd_free:
        held = " that are not held for a contest" if character.sd_held else ""
        raise Refused(
            f"That takes {amount} SD, and {character} has {character.sd_free}{held}.", field
        )


def pay(character: Character, amount: int, entry: Entry) -> None:
    if amount:
        require_free(character, amount)
        _move(character, -amount, Kind.PAYMENT, entry)


def refund(entry: Entry) -> list[tuple[Character, int]]:
    """Returns what was paid for an entry, up to each maximum, and says what each got back."""
    return [
        (paid.character, _fill(paid.character, -paid.amount, Kind.REFUND, entry, paid.turn))
        for paid in _latest(entry, Kind.PAYMENT)
    ]


def undo_refund(entry: Entry) -> list[tuple[Character, int, int]]:
    """Charges what came back, as far as it is there. Says what each paid, and what they owed."""
    charged = []
    for returned in _latest(entry, Kind.REFUND):
        character = returned.character
        amount = _make_available(character, returned.amount)
        _move(character, -amount, Kind.PAYMENT, entry, returned.turn + 1)
        charged.append((character, amount, returned.amount))
    return charged


def hold(character: Character, amount: int, field: str = "") -> None:
    """Sets SD aside for a contest. The pool that others see does not move."""
    require_free(character, amount, field)
    character.sd_held += amount
    character.save(update_fields=["sd_held"])


def release(character: Character, amount: int) -> None:
    character.sd_held -= amount
    character.save(update_fields=["sd_held"])


def restore(character: Character, amount: int | None = None) -> int:
    """By an amount, or in full. Returns what fitted under the maximum."""
    if character.sd == character.sd_max:
        return 0
    return _fill(character, character.sd_max if amount is None else amount, Kind.RESTORED)


def take(character: Character, amount: int) -> int:
    """Returns what there was to take."""
    if amount := _make_available(character, amount):
        _move(character, -amount, Kind.TAKEN)
    return amount


def set_maximum(character: Character, maximum: int) -> None:
    """A lower maximum takes what no longer fits. A higher one fills nothing."""
    take(character, max(0, character.sd - maximum))
    character.sd_max = maximum
    character.save(update_fields=["sd_max"])


def _latest(entry: Entry, kind: Kind) -> list[Movement]:
    """Each character's last movement of that kind for the entry."""
    movements = Movement.objects.filter(entry=entry, kind=kind).select_related("character")
    return list({each.character_id: each for each in movements.order_by("pk")}.values())


def _make_available(character: Character, wanted: int) -> int:
    """As much as the pool has. Refusing for SD that are held would tell the GM a sealed boost."""
    amount = min(wanted, character.sd)
    pool_falling.send(Character, character=character, to=character.sd - amount)
    character.refresh_from_db(fields=["sd_held"])
    return amount


def _fill(
    character: Character, wanted: int, kind: Kind, entry: Entry | None = None, turn: int = 0
) -> int:
    amount = min(wanted, character.sd_max - character.sd)
    _move(character, amount, kind, entry, turn)
    return amount


def _move(
    character: Character, amount: int, kind: Kind, entry: Entry | None = None, turn: int = 0
) -> None:
    character.sd += amount
    character.save(update_fields=["sd", "sd_max"])
    Movement.objects.create(character=character, kind=kind, amount=amount, entry=entry, turn=turn)
    character.campaign.mark_changed()
