"""The table is told of each, since it changes who can read the chat."""

from campaigns import feed
from campaigns.changes import gm_upkeep
from campaigns.models import Seat
from campaigns.notices import ANNOUNCEMENT
from watchers.models import WatchLink
from web.refusals import Refused


@gm_upkeep
def make_link(seat: Seat) -> None:
    """One that is there already stays, so a stale tab shuts nobody out."""
    _, is_new = WatchLink.objects.get_or_create(campaign=seat.campaign)
    if is_new:
        did = "made a watch link. Whoever has it can read the public rolls and chat."
        feed.report(seat, did, ANNOUNCEMENT)


@gm_upkeep
def replace_link(seat: Seat) -> None:
    _delete_link(seat)
    WatchLink.objects.create(campaign=seat.campaign)
    feed.report(seat, "replaced the watch link.")


@gm_upkeep
def end_link(seat: Seat) -> None:
    _delete_link(seat)
    feed.report(seat, "ended the watch link.")


def _delete_link(seat: Seat) -> None:
    deleted, _ = WatchLink.objects.filter(campaign=seat.campaign).delete()
    if not deleted:
        raise Refused("The watch link has already been ended.")
