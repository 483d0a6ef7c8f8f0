"""Commands that are printed for the host to paste."""

import os
import re
import shlex
import sys
from pathlib import Path

from django.conf import settings


def command_line(*words: str | Path) -> str:
    return " ".join(_quote(str(word)) for word in words)


def own_command(name: str, *words: str | Path) -> str:
    """One of Checkroom's, as the host starts it, on this data folder."""
    program = os.environ.get("CHECKROOM_COMMAND", "checkroom")
    return command_line(program, name, "--data-dir", settings.OPTIONS.data_dir, *words)


def _quote(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    # cmd.exe keeps single quotes, and `subprocess.list2cmdline` leaves its & and ^ bare.
    if re.fullmatch(r"[\w:./\\-]+", word):
        return word
    return '"' + re.sub(r"(\\+)$", r"\1\1", word) + '"'  # a lone \ would escape the quote
