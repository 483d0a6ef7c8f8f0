"""Bringing in an adventure. It arrives unseen, all of it or none, and only its skills are news."""

from campaigns.changes import gm_action
from campaigns.models import Seat
from characters import ledger
from characters.actions.skills import put_on_list
from transfer.adventures.plan import AdventurePlan, Present
from web.refusals import Refused


@gm_action
def bring_adventure(seat: Seat, plan: AdventurePlan) -> None:
    if Present(seat.campaign).stamp != plan.present.stamp:
        raise Refused("Nothing was imported: the campaign changed at the same moment. Tap again.")
    plan.require_room()
    for skill in plan.skills:
        put_on_list(seat, skill)
    for step in plan.draft.steps:
        step()
    ledger.open_pools(plan.cast)
