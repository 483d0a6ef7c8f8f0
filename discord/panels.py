from typing import NamedTuple

from campaigns.models import Campaign, Viewer
from campaigns.panels import Board, Context, Panel
from discord.models import Webhook


class WebhookStatus(NamedTuple):
    """All that a page may know of a webhook: never its address."""

    is_working: bool
    has_trouble: bool
    with_chat: bool
    sentence: str


def status_of(campaign: Campaign) -> WebhookStatus | None:
    webhook = Webhook.objects.filter(campaign=campaign).first()
    if webhook is None:
        return None
    if webhook.is_stopped:
        sentence = f"Posting has stopped. {webhook.trouble}"
    elif webhook.trouble:
        sentence = f"{webhook.trouble} Nothing is lost: Checkroom keeps trying."
    elif letter := webhook.letters.first():
        sentence = f"Sending {letter}…"
    else:
        sentence = "Connected. Public rolls are posted to Discord."
    with_chat = webhook.chat_after is not None
    return WebhookStatus(not webhook.is_stopped, bool(webhook.trouble), with_chat, sentence)


def _stamp(board: Board, viewer: Viewer) -> Context | None:
    """When it changes, the page that holds it asks for its Discord card again."""
    return {"status": board.read(status_of)} if viewer.is_gm else None


STAMP = Panel("discord", "discord/stamp.html", _stamp)
