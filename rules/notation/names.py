"""A number that a formula reads from a sheet: `@Breath`, `@Strength.mod`, `@target.AC`."""

import re
from dataclasses import dataclass, field

from .cursor import Cursor, fold
from .errors import NotationError

_BARE = r"[^-+*/()\[\]{}<>=≤≥#@.,;:!?%^&|\\ ]+"
_NAME = re.compile(rf"@(?P<target>target\.)?(?:\{{(?P<braced>[^{{}}]*)\}}|(?P<bare>{_BARE}))?")
_PART = re.compile(r"\.(\w+)")


@dataclass(frozen=True)
class Reference:
    word: str
    of_target: bool = False
    is_modifier: bool = False
    position: int = field(default=0, compare=False)

    def __str__(self) -> str:
        word = self.word if re.fullmatch(_BARE, fold(self.word)) else f"{{{self.word}}}"
        return f"@{'target.' * self.of_target}{word}{'.mod' * self.is_modifier}"

    @property
    def label(self) -> str:
        """What stands beside its value."""
        return f"{'their ' * self.of_target}{self.word}{' modifier' * self.is_modifier}"


def read_name(cursor: Cursor) -> Reference | None:
    written = cursor.take(_NAME)
    if written is None:
        return None
    group = "bare" if written["bare"] else "braced"
    word = cursor.words(*written.span(group)) if written[group] else ""
    if not word:
        raise NotationError(
            "A name is missing after @. Type one as in @Breath, or @{Magic bonus} with spaces.",
            written.start(),
        )
    part = cursor.take(_PART)
    if part and written["target"]:
        raise NotationError(
            "Only a target’s counters and numbers can be read, as in @target.AC.", part.start()
        )
    if part and part[1] != "mod":
        raise NotationError(
            "After a name, only .mod works, as in @Strength.mod. For a target, type @target.AC.",
            part.start(),
        )
    return Reference(word, bool(written["target"]), bool(part), written.start())
