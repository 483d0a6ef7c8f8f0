"""Users' text in a Markdown file stays text."""

import re
import textwrap

MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@^{}]|:(?=//)|(?<=www)\.")
LINE_BREAK = re.compile(r"(?<=\S)\n(?![\n-])")


def escape_markdown(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def opening_no_list(line: str) -> str:
    """A line such as “1. Ilse” or “- Ilse” would start a list, and “===” would end a heading."""
    digits = len(line) - len(line.lstrip("0123456789"))
    is_marker = line.startswith((".", ")") if digits else ("-", "+", "="), digits)
    return f"{line[:digits]}\\{line[digits:]}" if is_marker else line


def list_item(markdown: str) -> str:
    """Its later lines stay inside it, and stay lines."""
    broken = LINE_BREAK.sub("  \n", markdown)
    return f"- {textwrap.indent(broken, '  ').lstrip()}\n"
