"""Dice formulas such as `4d6kh3 + 2`: read one, show how it was read, and roll it."""

from .chat import is_formula, opens_with_dice
from .cursor import fold
from .errors import NotationError
from .formula import Formula, Rolled
from .goals import Goal
from .limits import MAX_DEPTH, MAX_DICE, MAX_LENGTH, MAX_SIDES, MAX_TIMES, MAX_TOTAL
from .names import Reference
from .parser import parse
from .pool import RolledDie
from .spelling import respell
from .terms import RolledTerm

__all__ = [
    "MAX_DEPTH",
    "MAX_DICE",
    "MAX_LENGTH",
    "MAX_SIDES",
    "MAX_TIMES",
    "MAX_TOTAL",
    "Formula",
    "Goal",
    "NotationError",
    "Reference",
    "Rolled",
    "RolledDie",
    "RolledTerm",
    "fold",
    "is_formula",
    "opens_with_dice",
    "parse",
    "respell",
]
