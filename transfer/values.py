"""What holds for every text, number and time in a file, however deep it lies."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from rules.limits import Limits
from rules.notation.limits import MAX_TOTAL
from transfer.limits import ROW_BYTES
from web.faults import Fault, require_within
from web.text import LINE_LENGTH, LONG_LINE_LENGTH, NAME_LENGTH, UNPRINTABLE

NUMBERS = Limits(-MAX_TOTAL, MAX_TOTAL)
YEARS = Limits(1970, 2999)

# Only what people type has a length of its own. What Checkroom words from that, such as a title or
# a list of names, may fill its row: any lower limit would refuse something that play can store.
TYPED_LENGTHS = {
    **dict.fromkeys(("name", "also_called", "stranger", "modifier_label", "move"), NAME_LENGTH),
    "note": LINE_LENGTH,
    "text": LONG_LINE_LENGTH,
}
MOST_TAGS = 10


def check_values(value: Any, field: str = "", long_text: int = 0) -> None:
    """The values of `rules` are passed over: they check their own ranges."""
    if isinstance(value, str) and long_text:
        _check_text(value.replace("\n", " "), long_text)
    elif isinstance(value, str):
        _check_text(value, TYPED_LENGTHS.get(field, ROW_BYTES))
    elif type(value) is int:
        require_within(NUMBERS, value, "")
    elif isinstance(value, Struct):
        long_texts = getattr(value, "long_texts", {})
        for name in value.__struct_fields__:
            if part := getattr(value, name):
                _check_part(part, name, name, long_texts.get(name, long_text))
    elif isinstance(value, list | tuple):
        if field == "tags" and len(value) > MOST_TAGS:
            raise Fault("", f"has more than the limit of {MOST_TAGS}.")
        for place, part in enumerate(value):
            _check_part(part, "", f"[{place}]", long_text)
    elif isinstance(value, dict):
        for key, part in value.items():
            _check_part(key, "name", key)
            if isinstance(part, str):
                _check_part(part, "", key, long_text)
    elif isinstance(value, datetime):
        require_within(YEARS, value.year, "year")


def _check_part(part: Any, field: str, path: str, long_text: int = 0) -> None:
    try:
        check_values(part, field, long_text)
    except Fault as fault:
        raise fault.under(path) from None


def _check_text(text: str, longest: int) -> None:
    if len(text) > longest:
        raise Fault("", f"has {len(text):,} characters, and the limit is {longest:,}.")
    if found := UNPRINTABLE.search(text):
        raise Fault("", f"holds the control character U+{ord(found[0]):04X}.")
