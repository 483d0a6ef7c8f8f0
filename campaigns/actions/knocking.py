"""“I’ve played before”: getting a seat back with the invitation and the GM's word."""

from django.db.models import QuerySet

from campaigns import limits
from campaigns.changes import gm_upkeep, locked
from campaigns.lookup import find_player
from campaigns.models import Campaign, Knock, Seat
from campaigns.queries import campaign_query
from web.refusals import Refused


@campaign_query("seat")
def waiting_knocks(campaign_id: int) -> QuerySet[Knock]:
    return Knock.objects.filter(seat__campaign_id=campaign_id, admitted=False)


def knock(invited_to: Campaign, seat_key: str, browser_mark: str) -> Knock:
    """A browser has one knock at a time. Asking again for the same seat keeps its number."""
    with locked(invited_to.pk) as campaign:
        seat = find_player(campaign, seat_key)
        earlier = Knock.objects.filter(browser=browser_mark, seat__campaign=campaign)
        if same := earlier.filter(seat=seat).first():
            return same
        earlier.delete()
        if len(waiting_knocks(campaign)) >= limits.KNOCKS:
            raise Refused("Too many people are waiting at the door. Ask the GM for a seat link.")
        campaign.mark_changed()
        return Knock.objects.create(seat=seat, browser=browser_mark)


@gm_upkeep
def answer_knock(seat: Seat, key: str, *, admit: bool) -> None:
    knocks = Knock.objects.filter(seat__campaign=seat.campaign, key=key, admitted=False)
    answered = knocks.update(admitted=True) if admit else knocks.delete()[0]
    if not answered:
        raise Refused("That knock has already been answered.")
