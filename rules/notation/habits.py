"""What works in other dice tools and not here, so that a refusal can name its real cause."""

import re
from typing import NamedTuple

from .cursor import Cursor
from .errors import NotationError


class _Habit(NamedTuple):
    pattern: str
    advice: str
    """Its {} is the rewritten formula."""
    rewrite: str = ""
    """What replaces the match, as in `re.sub`."""


_DICE = r"[0-9]*d[0-9]+"
_HABITS = (
    _Habit(
        r"r[or]?[<>≤≥]=?[0-9]*",
        "A reroll takes one face, not a range. "
        "Type ro1 to reroll 1s once, or rr1 to reroll them until they are gone.",
    ),
    _Habit(r"!!", "Dice do not compound here. Type {}, which adds each explosion as a die.", "!"),
    _Habit(r"!p\b", "Dice do not penetrate here. To explode them in full, type {}.", "!"),
    _Habit(r"\[\[(.+?)\]\]", "A roll needs no double brackets. Type {}.", r"\1"),
    _Habit(rf"({_DICE}) *- *l\b", "“-L” does not drop the lowest die. Type {}.", r"\1dl1"),
    _Habit(rf"({_DICE}) *- *h\b", "“-H” does not drop the highest die. Type {}.", r"\1dh1"),
    _Habit(r"d00\b", "Percentile dice are d100 or d%. Type {}.", "d100"),
    _Habit(
        r"^ *floor *\(([^()]*)\) *(?=#|$)",
        "There are no functions, and every division already rounds down. Type {}.",
        r"\1 ",
    ),
    _Habit(r"floor *\(", "There are no functions, and division already rounds down. Type {}.", "("),
    _Habit(
        r"(?:ceil|round) *\(",
        "There are no functions, and division rounds down. To round a half up, type (8d6+1)/2.",
    ),
    _Habit(
        r"(?:abs|max|min) *\(",
        "There are no functions. For the higher of two dice type 2d20kh1, for the lower 2d20kl1.",
    ),
    _Habit(
        r"\{ *1?d([0-9]+) *, *1?d\1 *\}(?=[kd])",
        "Dice are not grouped in braces. Type {}.",
        r"2d\1",
    ),
    _Habit(
        r"\{",
        "Dice are not grouped in braces. Keep among like dice, as in 2d20kh1, or use ( ) in a sum.",
    ),
    _Habit(r"(?<![\w%!])([0-9]*)[wtkкдКД](?=[0-9])", "The letter for dice is d. Type {}.", r"\1d"),
)


def explain(cursor: Cursor, error: NotationError) -> NotationError:
    """The error, or a better one if a known habit is where it points."""
    for habit in _HABITS:
        for found in re.finditer(habit.pattern, cursor.text):
            if not found.start() <= error.position < found.end():
                continue
            if not habit.rewrite:
                return NotationError(habit.advice, error.position)
            before, after = cursor.typed[: found.start()], cursor.typed[found.end() :]
            meant = f"{before}{found.expand(habit.rewrite)}{after}".strip()
            return NotationError(habit.advice.format(meant), error.position, (meant,))
    return error
