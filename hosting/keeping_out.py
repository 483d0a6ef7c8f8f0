"""A restored backup admits only those whom the database that it replaces admits too.

Neither is taken for the newer: a backup may come from a computer where play went on.
"""

from collections.abc import Iterator

from django.db import transaction

from campaigns.actions.membership import unseat
from campaigns.actions.signing_out import sign_out, sign_out_other_hosts
from campaigns.changes import locked
from campaigns.keys import new_token
from campaigns.models import Campaign, Entrance, HostSignOut, Knock, Link, Seat
from discord.models import Webhook
from hosting.admission import Admission
from watchers.models import WatchLink

LEAD_SECONDS = 30 * 365 * 24 * 60 * 60
"""Sign-outs are counted by the clock. These must also pass a cookie from when it was fast."""

WAY_BACK_IN = (
    "To get back in, start Checkroom, open the host link, choose “Recover a GM’s seat”, and send "
    "the new invitation. Players then tap their names."
)
ALL_ARE_OUT = (
    "There was no readable database of these campaigns, to tell who has been shut out since. So "
    "every link and Discord webhook was ended, and everyone was signed out."
)


@transaction.atomic
def carry_over(replaced: Admission) -> list[str]:
    """Into the database that Django is connected to. Returns what the host must be told."""
    campaigns = list(Campaign.objects.ready().order_by("pk"))
    news = [f"{one}: {line}" for one in campaigns for line in _in_campaign(one.pk, replaced)]
    for link in Link.objects.all():
        if replaced.seat_links.get(link.digest) != link.used_by:
            link.delete()
    # These serve only a browser that is in the middle of coming in.
    Knock.objects.all().delete()
    Entrance.objects.all().delete()
    for pk, spared in replaced.host_sign_outs.items():
        HostSignOut.objects.get_or_create(pk=pk, defaults={"spared": spared})
    is_known = [_knows(replaced, campaign) for campaign in campaigns]
    if not any(is_known):
        sign_out_other_hosts(browser_mark="", lead=LEAD_SECONDS)
        return [ALL_ARE_OUT, WAY_BACK_IN] if campaigns else []
    return news if all(is_known) else [*news, WAY_BACK_IN]


def _knows(replaced: Admission, campaign: Campaign) -> bool:
    """By its seats, since a demo has the same key on every server."""
    return any(seat.key in replaced.members for seat in campaign.seats.all())


def _in_campaign(campaign_id: int, replaced: Admission) -> list[str]:
    with locked(campaign_id) as campaign:
        news = [
            *(line for seat in campaign.seats.at_table() for line in _keep_out(seat, replaced)),
            *_end_links(campaign, replaced),
        ]
        campaign.mark_changed()
    if not _knows(replaced, campaign):
        return ["the replaced database lacked it, so its links were ended and all signed out."]
    if not campaign.seats.at_table().filter(is_gm=True).exists():
        news.append("it has no GM now. Open the host link, and choose “Recover a GM’s seat”.")
    return news


def _keep_out(seat: Seat, replaced: Admission) -> Iterator[str]:
    member = replaced.members.get(seat.key)
    if member is None:
        sign_out(seat, spared="", lead=LEAD_SECONDS)
        yield f"{seat} was unknown to the replaced database, and needs a new link."
    elif member.removed:
        unseat(seat)
        yield f"{seat} stays removed."
    else:
        if seat.is_gm and not member.is_gm:
            seat.is_gm = False
            yield f"{seat} stays a player."
        if member.sign_outs > seat.sign_outs:
            seat.sign_outs, seat.spared = member.sign_outs, member.spared
        seat.save(update_fields=["is_gm", "sign_outs", "spared"])


def _end_links(campaign: Campaign, replaced: Admission) -> Iterator[str]:
    invitation = replaced.invitations.get(campaign.key, "unknown")
    if campaign.invitation not in (None, invitation):
        campaign.invitation = new_token() if invitation else None
        campaign.save(update_fields=["invitation"])
        yield f"the invitation {'is new, so send it again' if invitation else 'stays closed'}."
    watch_link = WatchLink.objects.filter(campaign=campaign).first()
    if watch_link and watch_link.token not in replaced.watch_links:
        watch_link.delete()
        yield "the watch link was ended."
    if webhook := Webhook.objects.filter(campaign=campaign).first():
        posts_chat = replaced.webhooks.get((webhook.token, webhook.thread))
        if posts_chat is None:
            webhook.delete()
            yield "Discord was disconnected."
        elif not posts_chat:
            webhook.chat_after = None
            webhook.save(update_fields=["chat_after"])
