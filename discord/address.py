"""Of a pasted address only three parts are kept, so it cannot choose where a request goes."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs

WEBHOOK = re.compile(
    r"(?:https?://)?(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks"
    r"/(?P<number>\d{1,20})/(?P<token>[\w-]{20,200})/?(?:\?(?P<query>[\w=&-]*))?",
    re.ASCII | re.IGNORECASE,
)
DISCORD_ID = re.compile(r"[0-9]{1,20}")


class Address(NamedTuple):
    number: str
    token: str
    thread: str = ""

    def __repr__(self) -> str:
        """Without the token."""
        return f"webhook {self.number}"


def read_address(text: str) -> Address | None:
    """Chat apps wrap an address in angle brackets, and configuration files in quotes."""
    found = WEBHOOK.fullmatch(text.strip(" <>\"'"))
    if found is None:
        return None
    thread = parse_qs(found["query"] or "").get("thread_id", [""])[0]
    if thread and not DISCORD_ID.fullmatch(thread):
        return None
    return Address(found["number"], found["token"], thread)
