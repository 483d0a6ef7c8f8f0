"""The two shapes of data that are kept as JSON. A default is left out, so it never changes."""

from datetime import datetime
from typing import Annotated, Any, ClassVar, TypeVar

from django.db.models import Model
from msgspec import Meta, Struct

Moment = Annotated[datetime, Meta(tz=True)]


class Value(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something stored in a JSON column."""


class Row(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something in an exported file."""

    long_texts: ClassVar[dict[str, int]] = {}
    """Fields whose texts, at any depth, may hold line breaks, each with their greatest length."""


R = TypeVar("R", bound=Struct)


def row_of(source: Model, kind: type[R], **differing: Any) -> R:
    """Each field is copied from the model's attribute of that name, but for those given."""
    same = {name: getattr(source, name) for name in kind.__struct_fields__ if name not in differing}
    return kind(**same, **differing)


def fields_of(row: Row, *, but: tuple[str, ...] = ()) -> dict[str, Any]:
    return {name: getattr(row, name) for name in row.__struct_fields__ if name not in but}
