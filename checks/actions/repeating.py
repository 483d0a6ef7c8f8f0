"""Making a whole call again."""

from django.shortcuts import get_object_or_404

from campaigns.changes import gm_action
from campaigns.models import Campaign, Seat
from checks.actions.calls import call_on_party
from checks.models import Call
from web.refusals import Refused


@gm_action
def repeat_call(seat: Seat, key: str) -> None:
    """On the same terms, for those who were called and are still in the party."""
    call = get_object_or_404(seat.campaign.calls, key=key)
    if any(later.attempt == call.attempt for later in seat.campaign.calls.filter(pk__gt=call.pk)):
        raise Refused("Too late: that call has already been made again.")
    if call.is_waiting:
        raise Refused("That call is still waiting for rolls.")
    if not call.party:
        raise Refused("Nobody who was called is still in the party.")
    call_on_party(seat, call.party, call.attempt)


def last_call(campaign: Campaign) -> Call | None:
    """If it is over, and all that it needs is still there."""
    call = campaign.calls.prefetch_related("rolls__character").last()
    return call if call and call.may_be_repeated else None
