"""What a person writes on a sheet, as one value."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple, Self

from characters.models import Character
from characters.models.sheet import SheetFields
from rules.counters import Counter

FIELDS = {field.name: field for field in SheetFields._meta.fields}


class Sheet(SimpleNamespace):
    """It has the model's `SheetFields`, with their defaults."""

    def __init__(self, name: str, scores: Any = None, training: Any = None, **more: Any) -> None:
        if unknown := more.keys() - FIELDS.keys():
            raise TypeError(f"A sheet has no {', '.join(unknown)}.")
        defaults = {key: field.get_default() for key, field in FIELDS.items()}
        given = {"name": name, "scores": scores or {}, "training": training or {}, **more}
        super().__init__(**defaults | given)

    @classmethod
    def of(cls, holder: object, **changes: Any) -> Self:
        """Taken from a character, another sheet, or anything else with some of these fields."""
        values = {name: getattr(holder, name) for name in FIELDS if hasattr(holder, name)}
        return cls(**values | changes)

    def write_on(self, character: Character) -> None:
        """All but the SD maximum, which is the ledger's to write."""
        for name in FIELDS.keys() - {"sd_max"}:
            setattr(character, name, getattr(self, name))


class Newcomer(NamedTuple):
    """A character that is yet to be saved, with what it starts with."""

    character: Character
    sheet: Sheet
    counters: Sequence[Counter]


class Extras(NamedTuple):
    """What a sheet's form changed besides the sheet's own fields."""

    picture: str | None = None
    stated: tuple[tuple[str, int], ...] = ()
    """Counters' maxima and numbers' values, each with its name."""


NO_EXTRAS = Extras()
