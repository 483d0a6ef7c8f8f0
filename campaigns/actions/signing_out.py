"""Shutting out a lost phone, while its owner keeps their place."""

from datetime import UTC, datetime

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from campaigns import feed
from campaigns.actions.links import cancel_ways_into
from campaigns.changes import acting, gm_upkeep, mark_all_changed
from campaigns.lookup import find_member
from campaigns.models import Campaign, Entrance, HostSignOut, Knock, Link, Seat
from web.refusals import Refused

EPOCH = datetime(2026, 1, 1, tzinfo=UTC)


def sign_out_other_devices(seat: Seat, browser_mark: str) -> None:
    with acting(seat):
        sign_out(seat, spared=browser_mark)


@gm_upkeep
def sign_out_member(seat: Seat, key: str) -> None:
    member = find_member(seat.campaign, key)
    if member == seat:
        raise Refused("For your own seat, choose “Sign out my other devices”.")
    sign_out(member, spared="")
    feed.report(seat, f"signed {member} out of every device.")


@transaction.atomic
def sign_out_other_hosts(browser_mark: str, lead: int = 0) -> None:
    Campaign.objects.update(sign_outs=F("sign_outs") + 1)
    last = HostSignOut.objects.aggregate(pk=Max("pk", default=0))["pk"]
    HostSignOut.objects.create(pk=_after(last, lead), spared=browser_mark)
    # A host can sit as any GM, and a GM can make and keep a link to any seat.
    Link.objects.all().delete()
    Knock.objects.filter(admitted=True).delete()
    Entrance.objects.exclude(browser=browser_mark).delete()
    mark_all_changed()


def sign_out(member: Seat, spared: str, lead: int = 0) -> None:
    member.sign_outs = _after(member.sign_outs, lead)
    member.spared = spared
    member.save(update_fields=["sign_outs", "spared"])
    cancel_ways_into(member)
    Campaign.objects.filter(pk=member.campaign_id).update(sign_outs=F("sign_outs") + 1)
    member.campaign.mark_changed()


def _after(count: int, lead: int) -> int:
    """It follows the clock, so that after a restore it still passes every count in a cookie."""
    return max(count + 1, int((timezone.now() - EPOCH).total_seconds()) + lead)
