"""Users' text in a Markdown file stays text."""

import re

MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@^{}]|:(?=//)|(?<=www)\.")


def escape_markdown(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
