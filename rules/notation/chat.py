"""Tells a line that is meant as a roll from one that only talks about dice."""

import re

from .advantage import ADVANTAGE_WORD
from .comments import BARE_MODIFIERS
from .cursor import fold
from .errors import NotationError
from .limits import MAX_LENGTH
from .parser import parse

_BEFORE_COMMENT = re.compile(r"(?:\[[^\[\]]*\]|[^#])*")
_LABEL = re.compile(r"(?<!\[)\[(?!\[)[^\]]*\]?")
_OPENING = re.compile(r"[-+ (\[{]*(?:[0-9]|d[0-9%f])")
_DIE = re.compile(r"(?<![a-z])d[0-9%]|[0-9]df|\bdf\b")

# What formulas are made of, here and in other dice tools. Anything left over is prose.
_NOTATION = re.compile(
    rf"""
      [-+*/][ ]*@?[a-z]+(?:[._][a-z]+)*     # a name in place of a number: 1d20 + Str
    | [a-z]+(?=[0-9%<>=]|[ ]*\+)            # dice, a modifier, or a word in mid-sum
    | (?<=[0-9])(?:r[or]?|min?|[demp])\b    # a modifier that lacks its number
    | {ADVANTAGE_WORD} | {BARE_MODIFIERS} | df
    | [.,](?=[0-9])
    | [-+*/0-9%<>=≤≥^()\[\]{{}} ]
    """,
    re.VERBOSE,
)

_OPENING_DICE = re.compile(
    r"""
    (?![/\\])  # that is a command
    (?: [-+*/\#x()\[{"'“`0-9 ] | (?:floor|ceil|round|abs|max|min)(?=[ ]*\() )*
    (?: (?<![a-z])d[0-9]+(?![0-9]|['’]?s\b) | (?<=[0-9]x)d[0-9] | d% | (?<=[0-9])df
      | (?<![a-z])k(?:[468]|1[02]|20|100)\b )
    """,
    re.VERBOSE,
)


def opens_with_dice(text: str) -> bool:
    """True of “1d20+5 steal” and “[[1d6]]”, whatever follows. Not of “d20s are great”."""
    return bool(_OPENING_DICE.match(fold(text[:MAX_LENGTH])))


def is_formula(text: str) -> bool:
    """True for a line that is all formula and has a die, even if `parse` would refuse it.

    Words after the formula make the line chat, unless they follow a #.
    """
    # A line over the limit can never roll, so its start is enough to judge it by.
    line = fold(text.strip()[: MAX_LENGTH + 1])
    before_comment = _BEFORE_COMMENT.findall(line)[0]
    try:
        formula = parse(before_comment, stored=True)
    except NotationError:
        return _is_attempt(_LABEL.sub(" ", before_comment))
    return formula.has_dice and not formula.comment


def _is_attempt(line: str) -> bool:
    return bool(_OPENING.match(line) and _DIE.search(line)) and not _NOTATION.sub("", line)
