"""The words `adv` and `dis`, which turn a formula's one plain d20 into two."""

import re
from dataclasses import replace

from .cursor import Cursor
from .errors import NotationError
from .modifiers import Keep
from .terms import Term

ADVANTAGE_WORD = r"(?:advantage|adv|disadvantage|disadv|dis)\b"
_NEXT_WORD = re.compile(rf" *({ADVANTAGE_WORD})")
_MID_SUM = re.compile(rf"(?: *{ADVANTAGE_WORD})+(?:[)\[]| *[-+*/] *(?:[0-9(]|d[0-9%f]))")

Words = list[re.Match[str]]


def at_advantage(cursor: Cursor) -> bool:
    return cursor.peek(_NEXT_WORD) is not None


def read_advantage(cursor: Cursor) -> Words:
    words = []
    while word := cursor.take(_NEXT_WORD):
        words.append(word)
    return words


def read_advantage_mid_sum(cursor: Cursor, term: Term) -> Words:
    """Such words straight after a d20, with more of the formula to come: 1d20adv+5."""
    return read_advantage(cursor) if term.text == "1d20" and cursor.peek(_MID_SUM) else []


def with_advantage(terms: tuple[Term, ...], words: Words) -> tuple[Term, ...]:
    if not words:
        return terms

    plain = [term for term in terms if term.text == "1d20"]
    if len(plain) != 1:
        raise NotationError(
            f"“{words[0][1]}” needs exactly one plain d20, as in 1d20+3 {words[0][1]}. "
            "For other dice, type 2d8kh1 to keep the higher or 2d8kl1 to keep the lower.",
            words[0].start(1),
        )
    directions = {word[1].startswith("adv") for word in words}
    if len(directions) > 1:
        return terms
    twice = replace(plain[0], count=2, modifiers=(Keep(1, highest=directions.pop()),))
    return tuple(twice if term is plain[0] else term for term in terms)
