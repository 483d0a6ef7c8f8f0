"""Every change to a campaign is one transaction under that campaign's lock.

So feed order is commit order, a race has one winner, and what an action reads is current.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.http import Http404

from campaigns.models import Campaign, Receipt, Seat
from campaigns.signals import campaign_changed
from web.prepared import prepared
from web.refusals import AlreadyDone, NotAllowed, Refused

P = ParamSpec("P")
R = TypeVar("R")
Action = Callable[Concatenate[Seat, P], R]


@contextmanager
def locked(campaign_id: int) -> Iterator[Campaign]:
    """A row lock on PostgreSQL. On SQLite, BEGIN IMMEDIATE has already taken the only lock."""
    with transaction.atomic():
        found = _lock(campaign_id)
        if not found:
            raise Http404
        yield found[0]
        transaction.on_commit(partial(campaign_changed.send, Campaign, campaign_id=campaign_id))


@transaction.atomic
def mark_all_changed() -> None:
    """For news about the server itself, which every open page must hear."""
    Campaign.objects.update(revision=F("revision") + 1)
    for pk in Campaign.objects.values_list("pk", flat=True):
        transaction.on_commit(partial(campaign_changed.send, Campaign, campaign_id=pk))


@prepared
def _lock(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id)


@contextmanager
def acting(seat: Seat) -> Iterator[None]:
    """Locks the seat's campaign, brings the seat up to date, and uses up its submission."""
    with locked(seat.campaign_id) as campaign:
        if campaign.revision != seat.campaign.revision:
            seat.refresh_from_db()
        if seat.removed:
            raise Http404
        seat.campaign = campaign
        if seat.submission:
            try:
                Receipt.objects.create(seat=seat, token=seat.submission)
            except IntegrityError:
                raise AlreadyDone from None
        yield


def feed_action(act: Action[P, R]) -> Action[P, R]:
    """An action that as a rule only adds to the feed, so that no panel is redrawn for it."""

    @wraps(act)
    def run(seat: Seat, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with acting(seat):
            require_in_play(seat.campaign)
            return act(seat, *args, **kwargs)

    return run


def action(act: Action[P, R]) -> Action[P, R]:
    """Something that a member does at the table."""

    @feed_action
    @wraps(act)
    def run(seat: Seat, /, *args: P.args, **kwargs: P.kwargs) -> R:
        result = act(seat, *args, **kwargs)
        seat.campaign.mark_changed()
        return result

    return run


def gm_action(act: Action[P, R]) -> Action[P, R]:
    """Something that only a GM does."""

    @action
    @wraps(act)
    def run(seat: Seat, /, *args: P.args, **kwargs: P.kwargs) -> R:
        require_gm(seat)
        return act(seat, *args, **kwargs)

    return run


def gm_upkeep(act: Action[P, R]) -> Action[P, R]:
    """Something that only a GM does, and may do in an archive too."""

    @wraps(act)
    def run(seat: Seat, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with acting(seat):
            require_gm(seat)
            result = act(seat, *args, **kwargs)
            seat.campaign.mark_changed()
            return result

    return run


def require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise NotAllowed("Only the GM can do that.")


def require_in_play(campaign: Campaign) -> None:
    if campaign.archived:
        raise Refused("This campaign is archived. The GM can bring it back in Settings.")
