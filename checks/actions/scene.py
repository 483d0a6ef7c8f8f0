"""The scene's stress, and SD spent in it without a check."""

from campaigns import feed
from campaigns.changes import action, gm_action
from campaigns.models import Audience, Seat
from campaigns.refusals import NotAllowed, Refused
from characters import ledger
from characters.lookup import own_character
from checks import records
from checks.attempts import is_on_behalf
from checks.cards import Who


@gm_action
def set_stress(seat: Seat, *, stressed: bool) -> None:
    campaign = seat.campaign
    state = "stressed" if stressed else "unstressed"
    if campaign.stressed == stressed:
        raise Refused(f"The scene is already {state}.")
    campaign.stressed = stressed
    campaign.save(update_fields=["stressed"])
    feed.announce(
        campaign, f"The scene is {state}: passive scores are {'off' if stressed else 'on'}."
    )


@action
def spend_sd(
    seat: Seat, key: str, amount: int, note: str = "", audience: Audience = Audience.PUBLIC
) -> None:
    """The party sees the pool fall either way. A hidden spending keeps its reason from them."""
    character = own_character(seat, key)
    if is_on_behalf(seat, character):
        raise NotAllowed("Only their player spends a character’s SD. You can take some instead.")
    ledger.require_free(character, amount, "amount")
    record = records.SpendRecord(who=Who.of(character), sd=amount, note=note)
    if character.is_guarded or audience != Audience.PUBLIC:
        audience = Audience.SECRET if character.is_npc else Audience.PRIVATE
    ledger.pay(character, amount, records.post(seat.campaign, record, audience, character.seat_id))
