"""The longest that play allows."""

from itertools import count

from django import forms

from rules.notation.limits import MAX_LENGTH
from web.text import NAME_LENGTH

# Wide in UTF-8, and in JSON's escapes.
LETTERS = '🎲李"\\ж'
_numbers = count()


def longest(start="", length=NAME_LENGTH):
    return (start + " " * bool(start) + LETTERS * length)[:length]


def unique(length=NAME_LENGTH):
    return longest(f"N{next(_numbers)}", length)


def formulas():
    """Each stretches something else: a label, the terms, the reading, the dice, a comment."""
    return [
        f"1d4[{'ж' * (MAX_LENGTH - 5)}]",
        "+".join(["d4"] * (MAX_LENGTH // 3)),
        "*".join(["1"] * (MAX_LENGTH // 2 - 2)) + "*d4",
        "1000d4",
        longest("1d4 #", MAX_LENGTH),
    ]


def stretched(name, field, chance):
    """The longest value for a form's field, or None if it is not one to type in."""
    if name in ("effect", "formula"):
        return chance.choice(formulas())
    if isinstance(field, forms.CharField) and field.max_length:
        return unique(field.max_length)
    return None
