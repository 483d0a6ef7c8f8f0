"""Dice formulas such as `4d6kh3 + 2`: read one, show how it was read, and roll it."""

from rules.notation.chat import is_formula, opens_with_dice
from rules.notation.cursor import fold
from rules.notation.errors import NotationError
from rules.notation.formula import Formula, Rolled
from rules.notation.limits import MAX_DEPTH, MAX_DICE, MAX_LENGTH, MAX_SIDES, MAX_TOTAL
from rules.notation.parser import parse
from rules.notation.pool import RolledDie
from rules.notation.spelling import respell
from rules.notation.terms import RolledTerm

__all__ = [
    "MAX_DEPTH",
    "MAX_DICE",
    "MAX_LENGTH",
    "MAX_SIDES",
    "MAX_TOTAL",
    "Formula",
    "NotationError",
    "Rolled",
    "RolledDie",
    "RolledTerm",
    "fold",
    "is_formula",
    "opens_with_dice",
    "parse",
    "respell",
]
