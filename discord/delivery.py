"""The database's side of sending. It holds the place, so any worker can carry on from any other.

A worker claims a webhook for one request. No lock is held while it waits for the answer, and the
claim of a worker that died runs out.
"""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from campaigns import feed
from campaigns.changes import locked
from campaigns.keys import new_key
from campaigns.models import Campaign
from discord.api import Answer, Message, Reception
from discord.models import Posting, Webhook
from discord.parcels import Parcel, next_parcel, with_something_owed
from web.fingerprints import fingerprint

CLAIM_SECONDS = 45
"""Well over `api.ANSWER_SECONDS`."""
LONGEST_RETRY_SECONDS = 120


class Claim(NamedTuple):
    webhook: Webhook
    parcel: Parcel
    message: Message
    may_repeat: bool


def owed() -> dict[int, float]:
    """By the id of each webhook that has something to send, the seconds until it may."""
    return {webhook.pk: webhook.seconds_to_wait for webhook in with_something_owed(_working())}


def claim(webhook_id: int) -> Claim | None:
    """None if another worker has it, it must wait, or there turns out to be nothing to say."""
    webhook = _working().filter(pk=webhook_id).select_related("campaign").first()
    if webhook is None or webhook.seconds_to_wait > 0:
        return None
    parcel, now, key = next_parcel(webhook), timezone.now(), new_key()
    # Any claim or answer since the reading has moved `rests_from`, and then this changes no row.
    as_read = Webhook.objects.filter(
        pk=webhook_id, rests_from=webhook.rests_from, claim=webhook.claim
    )
    if parcel.is_empty:
        as_read.update(place=parcel.place, rests_from=now, rest_seconds=0, claim="")
        return None
    if not as_read.update(
        rests_from=now, rest_seconds=CLAIM_SECONDS, claim=key, unanswered=parcel.name
    ):
        return None
    webhook.claim = key
    may_repeat = bool(parcel.name) and parcel.name == webhook.unanswered
    message = parcel.message(webhook.campaign, may_repeat=may_repeat)
    return Claim(webhook, parcel, message, may_repeat)


def settle(claim: Claim, answer: Answer) -> None:
    parcel, outcome = claim.parcel, answer.outcome
    with locked(claim.webhook.campaign_id) as campaign:
        webhook = _working().filter(pk=claim.webhook.pk, claim=claim.webhook.claim).first()
        if webhook is None:  # the GM disconnected it meanwhile
            return
        trouble, wait = webhook.trouble, answer.wait
        if outcome is Reception.STOPPED:
            _stop(webhook, answer.why)
        elif outcome in (Reception.BARRED, Reception.FAILED, Reception.UNANSWERED):
            if outcome is Reception.BARRED and answer.why != trouble:
                _tell_gm(webhook, f"Posts to Discord are waiting. {answer.why}")
            webhook.failures, webhook.trouble = webhook.failures + 1, answer.why
            wait = max(wait, min(2**webhook.failures, LONGEST_RETRY_SECONDS))
        elif outcome not in (Reception.LIMITED, Reception.ASLEEP):
            _move_past(webhook, parcel, answer)
        if outcome is not Reception.UNANSWERED and not claim.may_repeat:
            webhook.unanswered = ""
        webhook.claim, webhook.rests_from, webhook.rest_seconds = "", timezone.now(), wait
        webhook.save()
        if parcel.letter or webhook.trouble != trouble:
            campaign.mark_changed()


def _working() -> QuerySet[Webhook]:
    return Webhook.objects.filter(is_stopped=False, campaign__state=Campaign.State.READY)


def _move_past(webhook: Webhook, parcel: Parcel, answer: Answer) -> None:
    webhook.place, webhook.failures, webhook.trouble = parcel.place, 0, ""
    if parcel.letter:
        parcel.letter.delete()
    if answer.outcome is Reception.REJECTED:
        what = parcel.letter or "a message"
        _tell_gm(webhook, f"Discord refused {what}, so it was left out. {answer.why}")
    elif answer.outcome is Reception.GONE:
        webhook.postings.filter(message=parcel.edits).delete()
    else:
        webhook.postings.filter(entry__in=parcel.embeds).delete()
        Posting.objects.bulk_create(
            Posting(
                webhook=webhook,
                entry_id=entry_id,
                message=answer.message,
                position=position,
                digest=fingerprint(embed),
            )
            for position, (entry_id, embed) in enumerate(parcel.embeds.items())
        )


def _stop(webhook: Webhook, why: str) -> None:
    webhook.is_stopped, webhook.trouble, webhook.token = True, why, ""
    webhook.letters.all().delete()
    _tell_gm(webhook, f"Posting to Discord has stopped. {why} Connect it again in Settings.")


def _tell_gm(webhook: Webhook, sentence: str) -> None:
    feed.tell(webhook.campaign, None, sentence)
