"""Dice as other languages and keyboards spell them."""

import re

from .cursor import fold

_OPERAND = r"(?=[ (\N{VARIATION SELECTOR-16}]*[dwtкдКД]?[0-9])"
_SPELLINGS = re.compile(
    r"""
      \[[^\]]*\] | \#.* | @[\w.]*(?:\{[^}]*\})?  # labels, a comment and names stay as they are
    # German, Scandinavian and Russian dice. Not after other dice: 3d10t7 would become a drop.
    | (?<![\w%!])(?: [0-9]+ (?P<counted>[wtкдКД]) (?=[0-9])
                   | (?P<single>[wtкдКД]) (?=(?:[468]|1[02]|20|100)(?![0-9])) )
    | (?P<stop>(?<=[0-9%)\]])[.。](?=[ ]*$))  # which a phone adds after two spaces
    """,
    re.VERBOSE,
)
_SIGNS = re.compile(
    rf"""
      \[[^\]]*\] | \#.*
    | (?P<plus>[➕﹢]){_OPERAND} | (?P<minus>[ーｰ]){_OPERAND} | (?P<divide>➗){_OPERAND}
    | (?<=[-*/+➕➗])(?P<emoji>\N{{VARIATION SELECTOR-16}}){_OPERAND}
    """,
    re.VERBOSE,
)
_USUAL = {
    **{"plus": "+", "minus": "-", "divide": "/", "emoji": " "},
    **{"counted": "d", "single": "d", "stop": " "},
}


def respell(text: str) -> str:
    """With `1w6➕2.` as `1d6+2 `: one character for one, so that positions still hold."""
    characters = list(text)
    for pattern in (_SIGNS, _SPELLINGS):
        for found in pattern.finditer(fold("".join(characters))):
            if found.lastgroup:
                characters[found.start(found.lastgroup)] = _USUAL[found.lastgroup]
    return "".join(characters)
