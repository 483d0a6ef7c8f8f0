"""One cell's value. Nothing is clamped or guessed: what is doubtful raises `BadCell`."""

import re
from decimal import Decimal

from cast.limits import LOWEST_LIKELY_SCORE
from cast.spreadsheets.workbooks import UNSAVED
from rules.limits import Limits
from web.spreadsheets import as_typed
from web.text import DASHES, NAME_LENGTH, tidy

NUMBER = re.compile(
    r"""(?P<sign>[+-]?)\ ?(?P<digits>[1-9]\d{0,2}(?:[,\ '’]\d{3})+|\d{1,9})
    (?:[.,](?:00?|0{10}\d*|(?P<all_but_whole>9{10}\d*)))?  # a formula leaves such crumbs
    \ ?(?P<working>\([^()]*\))?  # a score's modifier, or the dice behind hit points""",
    re.VERBOSE,
)
SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d{1,20})?e[+-]?\d\d?", re.IGNORECASE)
BONUS = re.compile(r"[+-]? ?\d+(?:[.,]0+)?(?: ?/ ?[+-]?\d+)*(?: to hit)?", re.IGNORECASE)
DICE = re.compile(r"\d*d\d+", re.IGNORECASE)
ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)|Err:\d{3}")
QUOTED_LENGTH = 30
STARTS = re.compile(
    r"\((?:(?P<wings>(?:waits )?(?:in )?(?:the )?wings)|on stage)\)\s*\Z", re.IGNORECASE
)
"""After a scene's name: where the NPC is when that scene starts."""


class BadCell(ValueError):
    """Its message is the cause."""


def text(cell: str) -> str:
    """Empty for a dash."""
    cell = cell.strip()
    if ERROR.fullmatch(cell):
        raise BadCell(f"{cell} is a formula’s error")
    if cell == UNSAVED:
        raise BadCell("a formula with no saved value. Type it, or save the file from a spreadsheet")
    return as_typed(cell) if tidy(cell, 0).translate(DASHES).strip("-") else ""


def name(cell: str) -> str:
    line = tidy(text(cell), NAME_LENGTH)
    if len(line) > NAME_LENGTH:
        raise BadCell(f"this has {len(line):,} characters, and the most is {NAME_LENGTH}")
    return line


def scene(cell: str) -> tuple[str, bool | None]:
    """Its name, and whether the NPC waits in its wings. None if the cell does not say."""
    if not (starts := STARTS.search(cell)):
        return name(cell), None
    if not (called := name(cell[: starts.start()])):
        raise BadCell(f"{starts[0].strip()} needs a scene’s name before it")
    return called, bool(starts["wings"])


def of_scene(called: str, *, in_wings: bool) -> str:
    """What `scene` reads back, even if the name itself ends in such brackets."""
    if in_wings:
        return f"{called} (wings)"
    return f"{called} (on stage)" if STARTS.search(called) else called


def number(cell: str, within: Limits, *, is_score: bool = False) -> int | None:
    if not (typed := tidy(text(cell)[:200], 0)):
        return None
    plain = _plain(typed)
    shown = typed if len(typed) <= QUOTED_LENGTH else f"{typed[:QUOTED_LENGTH]}…"
    if not (found := NUMBER.fullmatch(plain)):
        what = "dice, not a number" if DICE.match(plain) else "not a plain whole number"
        raise BadCell(f"“{shown}” is {what}")
    if found["sign"] and is_score:
        raise BadCell(f"{shown} is a modifier, not a score")
    if not within.low <= (value := _value(found)) <= within.high:
        raise BadCell(f"{shown} is not from {within.low} to {within.high:,}")
    return value


def may_be_modifier(cell: str) -> bool | None:
    """Whether a score could be one that has lost its plus sign. None if it is no number."""
    if not (found := NUMBER.fullmatch(_plain(tidy(cell[:200], 0)))):
        return None
    return found["sign"] != "+" and not found["working"] and _value(found) < LOWEST_LIKELY_SCORE


def is_bonus(cell: str) -> bool | None:
    """None if it is empty, or a dash."""
    plain = _plain(tidy(cell[:200], 0))
    return bool(BONUS.fullmatch(plain)) if plain.strip("-") else None


def _plain(typed: str) -> str:
    plain = typed.translate(DASHES).removeprefix("'")
    if SCIENTIFIC.fullmatch(plain):
        return f"{Decimal(plain.replace(',', '.')).normalize():f}"
    return plain


def _value(found: re.Match[str]) -> int:
    size = int(re.sub(r"\D", "", found["digits"])) + bool(found["all_but_whole"])
    return -size if found["sign"] == "-" else size
