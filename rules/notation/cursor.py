"""A place in the typed text, with the quirks of keyboards evened out."""

import re
import string
import unicodedata

from .errors import NotationError

_LOOKALIKES = {
    **dict.fromkeys("−˗⁃➖", "-"),
    **dict.fromkeys("×✕✖∗⋅·", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("\N{ZERO WIDTH SPACE}\N{WORD JOINER}\N{ZERO WIDTH NO-BREAK SPACE}", " "),
    **dict.fromkeys("\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}", " "),
}
_SPACES = re.compile(" *")


def fold(text: str) -> str:
    """Lower case and plain symbols, one character for one so that positions still hold."""
    return "".join(map(_fold_character, text))


def _fold_character(character: str) -> str:
    # Only full-width forms are normalised: doing them all would read d6² as d62.
    if "！" <= character <= "～":
        character = unicodedata.normalize("NFKC", character)
    if character in string.ascii_uppercase:
        return character.lower()
    if character.isspace():
        return " "
    if unicodedata.category(character) == "Pd":
        return "-"
    return _LOOKALIKES.get(character, character)


class Cursor:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = fold(typed)
        self.position = 0

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.position)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := self.peek(pattern):
            self.position = match.end()
        return match

    def skip_spaces(self) -> None:
        self.take(_SPACES)

    def words(self, start: int, end: int | None = None) -> str:
        """A stretch of the text as it was typed, with its spacing tidied."""
        stretch = zip(self.typed[start:end], self.text[start:end], strict=True)
        return " ".join("".join(" " if folded == " " else raw for raw, folded in stretch).split())

    def error(self, message: str) -> NotationError:
        return NotationError(message, self.position)
