"""Text as people type it, and as the table writes it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count

NAME_LENGTH = 60
LINE_LENGTH = 200
LONG_LINE_LENGTH = 1000
NOTE_LENGTH = 5000

# Control characters, and the marks that would flip the direction of the text around them.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
MOST_COMPOSED = 4  # the most characters that normalising makes into one
PIECE = re.compile(".{1,500}", re.DOTALL)
ITEMS_INDENT = re.compile(r"[ \t]{1,12}(?=(?:[-*]|\d+[.)])\s+\S)")
ACCENTS = re.compile("[\u0300-\u036f]")
AS_TYPED = DASHES | str.maketrans("‘’“”", "''\"\"")


def tidy(text: str, longest: int = LONG_LINE_LENGTH) -> str:
    """One line, with single spaces.

    Normalising takes quadratic time, so text that cannot come within `longest` is spared it.
    """
    line = " ".join(UNPRINTABLE.sub("", " ".join(text.split())).split())
    return line if len(line) > longest * MOST_COMPOSED else unicodedata.normalize("NFC", line)


def tidy_lines(text: str, longest: int = NOTE_LENGTH) -> str:
    """As `tidy`, but the line breaks stay, and so does the indent of a list inside a list."""
    typed = text.strip().splitlines()
    if len(typed) > longest or len("".join(text.split())) > longest * MOST_COMPOSED:
        return text
    lines = ((ITEMS_INDENT.match(line), tidy(line, longest)) for line in typed)
    return "\n".join(f"{at[0].expandtabs(4)}{line}" if at else line for at, line in lines).strip()


def fold(text: str) -> str:
    """Without case, accents, or the punctuation that a keyboard lacks."""
    # In pieces, since normalising takes quadratic time and an imported notice can be long.
    plain = "".join(unicodedata.normalize("NFKD", piece) for piece in PIECE.findall(text))
    return ACCENTS.sub("", plain.casefold()).translate(AS_TYPED)


def same_name(first: str, second: str) -> bool:
    return first.casefold() == second.casefold()


def numbered(stem: str, number: int) -> str:
    """Cut short, if it would be too long for a name."""
    return f"{stem[: NAME_LENGTH - max(4, len(f' {number}'))].rstrip()} {number}"


def free_names(stem: str, taken: set[str], start: int = 1) -> Iterator[str]:
    """“Goblin”, “Goblin 2” and on. Each joins those that are `taken`, in folded case."""
    for number in count(start):
        name = numbered(stem, number) if number > 1 else stem
        if taken.isdisjoint((name.casefold(), numbered(stem, number).casefold())):
            taken.add(name.casefold())
            yield name


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def listed(names: Sequence[str]) -> str:
    """Such as “A, B and C”."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
