"""Reads what follows the formula, and makes sure that no piece of a formula hides there."""

import re

from .advantage import ADVANTAGE_WORD
from .cursor import Cursor
from .doubts import require_plain_comment
from .errors import NotationError

# The modifiers that are complete without a number. The others give themselves away by theirs.
BARE_MODIFIERS = r"(?:k[hl]?|[dp][hl]|[x!])+"

_END = re.compile(r"#|$")
_TO_KEEP_IT = "or put # before a comment."

# What cannot come straight after a formula, each with its advice.
_WRONG_TURNS = (
    (
        re.compile(r"[<>=≤≥]"),
        "Dice tools disagree on comparisons: some count dice, some compare the total. "
        "For the total against a goal, type >= or <=, as in 3d6 <= 9.",
    ),
    (re.compile(r"\)"), "This bracket closes nothing. Remove it, or add ( before it."),
    (re.compile(r"\]"), "This ] closes nothing. Type a label as in 1d6[fire]."),
    (re.compile(r"\["), "There is already a label here. Type one label, as in 1d6[fire]."),
    (
        re.compile(r"[,;] *(?:[1-9][0-9]*)?d(?:[0-9%]|f\b)"),
        "One line is one roll. Send each by itself, or add them up with +.",
    ),
    (re.compile(r"[.,][0-9]"), "Only whole numbers work, in plain digits. For ×1.5, type *3/2."),
    (
        re.compile(r"x *[0-9]*d[0-9%f]"),
        "To repeat a roll, begin the line as in 6x 3d6. To multiply, type *.",
    ),
    (re.compile(r"x *[0-9(]"), "The letter x does not multiply. Type * instead, as in 2d6*10."),
    (
        re.compile(r"(?<=[0-9] )d[0-9%f]"),
        "This die is apart from what comes before it. Join a count to it, as in 2d6, "
        f"add it with +, {_TO_KEEP_IT}",
    ),
    (re.compile(r"[%^&|\\]"), "That is not an operation. Use +, -, * or /."),
    (
        re.compile(r"(?<=\))d[0-9%f(]"),
        "The number of dice cannot be worked out. Type a plain number, as in 2d6.",
    ),
    (re.compile(r"(?<! )\("), "An operation is missing before this bracket. To multiply, type *."),
    (re.compile(r"(?<=[0-9])d\b"), "The dice need sides straight after the d, as in 2d6."),
)

# What a comment without # cannot hold.
_LATE_ADVANTAGE = re.compile(rf"\b(?:(?:with|at|w/) *)?\b({ADVANTAGE_WORD})")
_STRAYS = (
    (
        re.compile(rf"(?<!\S)(?:{BARE_MODIFIERS}(?![^\s,.)0-9])|(?:r[or]?|min?|e)(?=[0-9]))[0-9]*"),
        f"“{{}}” is apart from its dice. Join them, as in 2d20kh1, {_TO_KEEP_IT}",
    ),
    (
        re.compile(r"\+|^[-*/]"),
        "“{}” comes after a word that ends the formula. Type words last, "
        f"or as a label such as 2d6[fire] + 3, {_TO_KEEP_IT}",
    ),
    (
        re.compile(rf"\d*d\d+|\d+|\bd%|\bdf(?:{BARE_MODIFIERS})?\b|[¹²³¼-¾⁰⁴-⁹⅐-⅞]"),
        f"“{{}}” is not joined to the formula. Add it with +, {_TO_KEEP_IT}",
    ),
)


def read_comment(cursor: Cursor, *, stored: bool) -> str:
    cursor.skip_spaces()
    start = cursor.position
    if cursor.take(_END):
        return cursor.words(cursor.position)

    for pattern, advice in _WRONG_TURNS:
        if cursor.peek(pattern):
            raise cursor.error(advice)
    if not stored:
        require_plain_comment(cursor)
    unmarked = cursor.text[start:].partition("#")[0]
    if late := _LATE_ADVANTAGE.search(cursor.text, start, start + len(unmarked)):
        raise _late_advantage(cursor, late)
    for pattern, advice in _STRAYS:
        if stray := pattern.search(unmarked):
            raise NotationError(advice.format(stray[0]), start + stray.start())
    if cursor.text[start - 1] != " ":
        words = cursor.words(start).lstrip(",;:.? ")
        raise NotationError(
            f"“{cursor.typed[start]}” cannot go here. Remove it, or put a space before a comment.",
            start,
            (f"{cursor.words(0, start)} {words}".strip(),),
        )
    return cursor.words(start)


def _late_advantage(cursor: Cursor, late: re.Match[str]) -> NotationError:
    """It may have been meant to count, or be part of a comment such as “no advantage”."""
    formula, comment = cursor.words(0, cursor.position), cursor.words(cursor.position)
    rest = f"{cursor.words(cursor.position, late.start())} {cursor.words(late.end())}"
    return NotationError(
        f"“{late[1]}” does nothing here. Type it straight after the formula, {_TO_KEEP_IT}",
        late.start(1),
        (f"{formula} {late[1]} {rest.strip(' ,.;()')}".strip(), f"{formula} # {comment}"),
    )
