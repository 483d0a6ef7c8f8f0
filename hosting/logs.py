import logging
import re

# A link's token is 32 hex digits. Most of one, from a link that was cut short, is hidden too.
TOKEN = re.compile(r"[0-9a-f]{20,}", re.IGNORECASE)
WEBHOOK = re.compile(r"(/webhooks/\d+/)[\w-]+")


class WithoutTokens(logging.Formatter):
    """Works on the finished text, since a traceback can hold a path as well as a message can."""

    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub("[token]", WEBHOOK.sub(r"\1[token]", super().format(record)))
