"""A picture is sent as soon as it is chosen. Saving its form then puts it on something."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Count, Sum
from django.http import Http404
from django.utils import timezone

from campaigns import feed
from campaigns.changes import feed_action, gm_upkeep
from campaigns.models import Campaign, Seat
from pictures import limits
from pictures.converting import Converted
from pictures.lookup import (
    all_pictures,
    find_picture,
    is_in_use,
    is_on_cards,
    latest_entry,
    pictured_models,
    recent_cards_with,
)
from pictures.models import Picture, Pictured
from pictures.signals import picture_removed
from web.refusals import Refused

UNSAVED_LIFE = timedelta(days=7)
NO_LONGER_THERE = "That picture is no longer there. Choose it again."


@feed_action
def take_picture(seat: Seat, converted: Converted) -> Picture:
    pictures = all_pictures(seat.campaign)
    unsaved = pictures.filter(unsaved_by=seat).order_by("-pk").values_list("pk", flat=True)
    pictures.filter(pk__in=list(unsaved[limits.UNSAVED_A_SEAT - 1 :])).delete()
    pictures.exclude(unsaved_by=None).filter(created_at__lt=timezone.now() - UNSAVED_LIFE).delete()
    return store(seat.campaign, converted, by_player=not seat.is_gm, unsaved_by=seat)


def store(
    campaign: Campaign, converted: Converted, *, by_player: bool, unsaved_by: Seat | None = None
) -> Picture:
    size = len(converted.whole)
    require_room_for_pictures(campaign, [size], by_player=by_player)
    return campaign.pictures.create(
        by_player=by_player,
        unsaved_by=unsaved_by,
        after_entry=latest_entry(campaign),
        size=size,
        **converted._asdict(),
    )


def require_room_for_pictures(campaign: Campaign, sizes: list[int], *, by_player: bool) -> None:
    theirs = campaign.pictures.filter(by_player=by_player)
    used = theirs.aggregate(bytes=Sum("size", default=0), count=Count("pk"))
    most = limits.share_in_bytes(by_player=by_player)
    if used["bytes"] + sum(sizes) > most or used["count"] + len(sizes) > limits.PICTURES:
        raise Refused(
            f"There is no room: {'the players’' if by_player else 'the GM’s'} pictures are limited "
            f"to {most // 10**6} MB and {limits.PICTURES:,} in number. "
            "The GM can remove some under Prepare, in Pictures.",
            "picture",
        )


def put_on(seat: Seat, thing: Pictured, key: str) -> None:
    """One that this seat has just sent, or none."""
    if key == thing.picture:
        return
    sent = seat.campaign.pictures.filter(key=key, unsaved_by=seat)
    if key and not sent.update(unsaved_by=None):
        raise Refused(NO_LONGER_THERE, "picture")
    earlier, thing.picture = thing.picture, key
    thing.save(update_fields=["picture"])
    let_go(seat.campaign, earlier)


def share(campaign: Campaign, key: str, things: Sequence[Pictured]) -> None:
    """One that is on something already, or none, in place of what each of these has."""
    earlier = {thing.picture for thing in things}
    for thing in things:
        thing.picture = key
        thing.save(update_fields=["picture"])
    for each in earlier - {key}:
        let_go(campaign, each)


def let_go(campaign: Campaign, key: str) -> None:
    """Erases the picture, unless something else has it or a card shows it."""
    if (picture := find_picture(campaign, key)) and not is_in_use(picture):
        picture.delete()


@gm_upkeep
def remove_picture(seat: Seat, key: str) -> None:
    """For good. Old cards keep its key, so the campaign notes that they must not draw it."""
    campaign = seat.campaign
    if not (picture := find_picture(campaign, key)):
        raise Http404
    picture_removed.send(Picture, campaign=campaign, key=key)
    for model in pictured_models():
        model.of_campaign(campaign).filter(picture=key).update(picture="")
    if is_on_cards(picture):
        campaign.removed_pictures.append(key)
        campaign.save(update_fields=["removed_pictures"])
        for entry in recent_cards_with(picture):
            feed.redraw(campaign, entry)
    picture.delete()
