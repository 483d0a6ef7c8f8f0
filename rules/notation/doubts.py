"""Words after a formula that could be a comment, but may well have been meant to count."""

import re

from .cursor import Cursor
from .errors import NotationError

_COUNTS = {"one": "1", "two": "2", "three": "3", "four": "4"}
_COUNT = rf"(?:[0-9]+|{'|'.join(_COUNTS)})"
_LOW, _HIGH = "low|lower|worst|bottom|smallest", "high|higher|best|top|largest|biggest"
_ENDS = r"(?=[ ]*(?:[,.;)]|$))"
# “take the high ground” and “keep watch” are comments: all but the plainest must end the phrase.
_KEEP_OR_DROP = re.compile(
    rf"""
    (?: \b(?: (?P<drop>drop(?:ping)?|discard|remove|ignore|minus|without)
           | keep(?:ing)?|take|use|pick )
        [- ]?(?:the[ ])?
      | ^(?=\w+(?:[ ]{_COUNT})?{_ENDS}) )
    (?:(?P<before>{_COUNT})[ ])?
    (?P<end> lowest | highest | (?<=keep[- ]|drop[- ])(?:low|high)
           | (?:{_LOW}|{_HIGH})(?=[ ](?:{_COUNT}|dic?e|rolls?)\b|{_ENDS}) )
    (?:[ ](?P<after>{_COUNT}))? (?:[ ](?:dic?e|rolls?))? \b
    """,
    re.VERBOSE,
)
_OTHER_CHANGES = (
    (rf"^(?:keep|drop)(?: {_COUNT})?(?: dic?e)?{_ENDS}", "keep or drop dice", "4d6kh3 or 4d6dl1"),
    (rf"^(?:highest|lowest|best|worst|higher|lower) of (?:the )?{_COUNT}", "keep one", "2d20kh1"),
    (r"\bre-?roll(?:s|ing)?\b|^r[or]?(?!\S)", "reroll", "2d6ro1"),
    (
        rf"\bexplod(?:e|es|ing)(?:{_ENDS}|(?= (?:on|dice|six|[0-9])))|^e(?:xplodes?)?(?!\S)",
        "explode",
        "3d6!",
    ),
    (r"\b(?:e-?adv(?:antage)?|elven accuracy)\b|^ea$", "keep the best of three", "3d20kh1"),
    (
        r"\b(?:advant?|(?:dis)?advantaged|disad|disadvant?|dadv)\b|^(?:roll )?twice$",
        "roll twice",
        "1d20 adv or dis",
    ),
    (rf"^(?:mi|min|minimum)(?: {_COUNT})?$", "set a minimum", "4d6mi2"),
    (r"^(?:max|maximum|maximi[sz]ed?)(?: damage)?$", "count the highest faces", "2d6mi6"),
    (r"^(?:half|halved?|doubled?)(?: damage)?$", "halve or double", "8d6/2 or 2d6*2"),
    (r"^(?:plus|minus|times|divided by)\b", "do sums", "signs, as in 1d20 + 5"),
)
_DICE = re.compile(r"([0-9]*)d(?:[0-9]+|%|f)[a-z0-9!]*")
_DIS_AS_A_NAME = re.compile(r"(?<= )Dis +$")


def require_plain_comment(cursor: Cursor) -> None:
    """The cursor stands at a comment that has no #."""
    start = cursor.position
    words = cursor.text[start:].partition("#")[0].rstrip()
    if asked := _KEEP_OR_DROP.search(words):
        raise _keep_or_drop(cursor, asked)
    for pattern, change, example in _OTHER_CHANGES:
        if asked := re.search(pattern, words):
            raise _only_a_comment(cursor, asked, f"To {change}, type {example}")
    if name := _DIS_AS_A_NAME.search(cursor.typed[:start]):
        formula, rest = cursor.words(0, name.start()), cursor.words(start)
        meant = (f"{formula} # Dis {rest}", f"{formula} dis # {rest}")
        raise NotationError(
            f"“Dis” could be a name or disadvantage. Type {meant[0]}, or {meant[1]}.",
            name.start(),
            meant,
        )


def _keep_or_drop(cursor: Cursor, asked: re.Match[str]) -> NotationError:
    count = asked["before"] or asked["after"] or "1"
    count = _COUNTS.get(count, count)
    is_low = re.match(_LOW, asked["end"])
    modifier = f"{'d' if asked['drop'] else 'k'}{'l' if is_low else 'h'}{count}"
    start = cursor.position
    match list(_DICE.finditer(cursor.text, 0, start)):
        case [dice] if int(dice[1] or 1) > int(count):
            formula = f"{cursor.typed[: dice.end()]}{modifier}{cursor.typed[dice.end() : start]}"
            # The other words get no #, so that they too are looked over.
            rest = cursor.typed[start : start + asked.start()] + cursor.typed[start + asked.end() :]
            meant = " ".join(f"{formula} {rest.strip(' ,.;()')}".split())
            return _only_a_comment(cursor, asked, f"Type {formula.strip()}", meant)
        case _:
            return _only_a_comment(cursor, asked, f"Join {modifier} to the dice that it is for")


def _only_a_comment(
    cursor: Cursor, asked: re.Match[str], advice: str, *meant: str
) -> NotationError:
    start, end = (cursor.position + offset for offset in asked.span())
    return NotationError(
        f"“{cursor.words(start, end)}” would not change the dice. "
        f"{advice}, or put # before a comment.",
        start,
        meant,
    )
