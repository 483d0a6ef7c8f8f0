"""Matching typed words. It is done here, since SQLite ignores case only in ASCII."""

import re
from collections.abc import Iterable

from campaigns.feed import Seen
from campaigns.models import Audience
from characters.models import Skill
from web.text import fold

SPACED_SIGN = re.compile(r" ([-+*/]) ")  # a formula is shown as “2d6 + 3” and typed as “2d6+3”


def searched_text(seen: Seen) -> str:
    entry, kind, facts = seen
    hush = [] if entry.audience == Audience.PUBLIC else [entry.audience]
    return _joined([*kind.words(facts), *hush])


def _joined(texts: Iterable[str]) -> str:
    return SPACED_SIGN.sub(r"\1", fold(" ".join(texts)))


class Search:
    """Every word must be there, in any order. A skill's other name stands for the skill."""

    def __init__(self, typed: str, skills: Iterable[Skill] = ()) -> None:
        aliases = [(fold(skill.also_called).split(), fold(skill.name)) for skill in skills]
        self.words = [
            [word, *(name for alias, name in aliases if word in alias)]
            for word in fold(typed).replace('"', " ").split()
        ]

    def __bool__(self) -> bool:
        return bool(self.words)

    def finds(self, texts: Iterable[str]) -> bool:
        return self.is_in(_joined(texts))

    def is_in(self, folded: str) -> bool:
        return all(any(form in folded for form in forms) for forms in self.words)
