"""Matching typed words. It is done here, since SQLite ignores case only in ASCII."""

import re
import unicodedata
from collections.abc import Iterable

from characters.models import Skill
from web.text import DASHES

PIECE = re.compile(".{1,500}", re.DOTALL)
ACCENTS = re.compile("[\u0300-\u036f]")
SPACED_SIGN = re.compile(r" ([-+*/]) ")  # a formula is shown as “2d6 + 3” and typed as “2d6+3”
AS_TYPED = DASHES | str.maketrans("‘’“”", "''\"\"")


def fold(text: str) -> str:
    """Without case, accents, or the punctuation that a keyboard lacks."""
    # In pieces, since normalising takes quadratic time and an imported notice can be long.
    plain = "".join(unicodedata.normalize("NFKD", piece) for piece in PIECE.findall(text))
    return ACCENTS.sub("", plain.casefold()).translate(AS_TYPED)


class Search:
    """Every word must be there, in any order. A skill's other name stands for the skill."""

    def __init__(self, typed: str, skills: Iterable[Skill] = ()) -> None:
        aliases = [(fold(skill.also_called).split(), fold(skill.name)) for skill in skills]
        self._words = [
            [word, *(name for alias, name in aliases if word in alias)]
            for word in fold(typed).replace('"', " ").split()
        ]

    def __bool__(self) -> bool:
        return bool(self._words)

    def finds(self, texts: Iterable[str]) -> bool:
        text = SPACED_SIGN.sub(r"\1", fold(" ".join(texts)))
        return all(any(form in text for form in forms) for forms in self._words)
