"""Commands that are printed for the host to paste."""

import re
import shlex
import sys
from pathlib import Path


def command_line(*words: str | Path) -> str:
    return " ".join(_quote(str(word)) for word in words)


def _quote(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    # cmd.exe keeps single quotes, and `subprocess.list2cmdline` leaves its & and ^ bare.
    if re.fullmatch(r"[\w:./\\-]+", word):
        return word
    return '"' + re.sub(r"(\\+)$", r"\1\1", word) + '"'  # a lone \ would escape the quote
