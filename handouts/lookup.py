from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns import feed
from campaigns.models import Campaign, Seat, Viewer
from campaigns.queries import campaign_query
from handouts.models import Handout, Showing
from web.text import listed


def find_handout(campaign: Campaign, key: str) -> Handout:
    return get_object_or_404(campaign.handouts, key=key)


def yet_to_see(handout: Handout) -> list[Seat]:
    """The players who have not been shown it."""
    shown = set(handout.showings.values_list("seat", flat=True))
    players = handout.campaign.seats.at_table().filter(is_gm=False)
    return [] if None in shown else [player for player in players if player.pk not in shown]


def readers_of(handout: Handout) -> str:
    """Such as “everyone” or “Ana and Ben”. Empty if it is not shown."""
    seats = [showing.seat for showing in handout.showings.all()]
    return "everyone" if None in seats else listed([str(seat) for seat in seats])


def cards_shown_to(campaign: Campaign, viewer: Viewer) -> list[feed.Seen]:
    """One for each handout, the latest first."""
    theirs = Q(seat=None) | Q(seat=viewer.seat_id)
    showings = Showing.objects.filter(theirs, handout__campaign=campaign).select_related("entry")
    latest = {showing.handout_id: showing.entry for showing in showings}
    entries = sorted(latest.values(), key=lambda entry: -entry.pk)
    return [seen for entry in entries if (seen := feed.see(campaign, entry, viewer))]


@campaign_query()
def seats_with_handouts(campaign_id: int) -> QuerySet[Seat]:
    theirs = Q(seat=None) | Q(seat=OuterRef("pk"))
    showings = Showing.objects.filter(theirs, handout__campaign_id=campaign_id)
    return Seat.objects.filter(Exists(showings), campaign_id=campaign_id)
