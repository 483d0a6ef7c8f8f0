"""What the GM does about Discord. Each only stores it, so no request waits for Discord."""

from collections.abc import Sequence
from typing import Any

from campaigns import feed
from campaigns.changes import gm_upkeep
from campaigns.models import Campaign, Entry, Seat
from campaigns.notices import ANNOUNCEMENT
from discord import limits
from discord.address import Address
from discord.models import Letter, Webhook, working_webhook
from discord.parcels import LETTER_LENGTH
from discord.wording import in_messages, plain
from web.refusals import Refused

REST_OF_A_RECAP = "The rest of this session is in the campaign’s History."


@gm_upkeep
def connect(seat: Seat, address: Address) -> None:
    """It starts from now. The address that is connected already just gets another test."""
    campaign = seat.campaign
    webhook = working_webhook(campaign.pk)
    if webhook is None or webhook.address != address:
        Webhook.objects.filter(campaign=campaign).delete()
        feed.report(seat, "connected Discord. Public rolls are posted there.", ANNOUNCEMENT)
        Webhook.objects.create(campaign=campaign, place=_now(campaign), **address._asdict())
    _send_test(campaign)


@gm_upkeep
def send_test(seat: Seat) -> None:
    _send_test(seat.campaign)


@gm_upkeep
def disconnect(seat: Seat) -> None:
    deleted, _ = Webhook.objects.filter(campaign=seat.campaign).delete()
    if not deleted:
        raise Refused("Discord has already been disconnected.")
    feed.report(seat, "disconnected Discord.")


@gm_upkeep
def set_chat(seat: Seat, *, is_posted: bool) -> None:
    """Only what is said from now on, and the table is told first."""
    webhook = _connected(seat.campaign)
    if is_posted != (webhook.chat_after is not None):
        verb = "started" if is_posted else "stopped"
        feed.report(seat, f"{verb} posting chat to Discord.", ANNOUNCEMENT)
        webhook.chat_after = _now(seat.campaign) if is_posted else None
        webhook.save(update_fields=["chat_after"])


@gm_upkeep
def post_invitation(seat: Seat, url: str) -> None:
    if not seat.campaign.invitation or seat.campaign.invitation not in url:
        raise Refused("The invitation has been closed or replaced. Look again.")
    # In brackets, Discord does not open the link to make a preview of it.
    _queue(seat.campaign, "the invitation", [f"Join **{plain(seat.campaign.name)}**: <{url}>"])


@gm_upkeep
def post_recap(seat: Seat, markdown: str) -> None:
    messages = in_messages(markdown, LETTER_LENGTH)
    if len(messages) > limits.RECAP_MESSAGES:
        messages[limits.RECAP_MESSAGES - 1 :] = [REST_OF_A_RECAP]
    _queue(seat.campaign, "the recap", messages)


def owe_revealed(entry: Entry, **_: Any) -> None:
    """Its place in the feed may be long past, even from before the connecting."""
    if webhook := working_webhook(entry.campaign_id):
        webhook.postings.get_or_create(entry=entry)


def _send_test(campaign: Campaign) -> None:
    _queue(campaign, "the test", [f"Public rolls from **{plain(campaign.name)}** appear here."])


def _queue(campaign: Campaign, what: str, messages: Sequence[str]) -> None:
    webhook = _connected(campaign)
    waiting = [letter.content for letter in webhook.letters.all()]
    if waiting[-len(messages) :] == messages:
        return
    if len(waiting) + len(messages) > limits.WAITING_LETTERS:
        raise Refused(
            f"At most {limits.WAITING_LETTERS} messages can wait for Discord. "
            "Try again once it has taken some."
        )
    Letter.objects.bulk_create(Letter(webhook=webhook, what=what, content=m) for m in messages)


def _connected(campaign: Campaign) -> Webhook:
    webhook = working_webhook(campaign.pk)
    if webhook is None:
        raise Refused("Discord is not connected. Connect it in Settings.")
    return webhook


def _now(campaign: Campaign) -> int:
    return campaign.entries.latest("pk").pk
