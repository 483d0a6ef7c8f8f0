"""What a passive check leads to, and the stress that turns passive scores off."""

from collections.abc import Mapping

from campaigns import feed
from campaigns.changes import gm_action
from campaigns.models import Seat
from characters.actions.npcs import keep_score
from checks.calls.actions import call_on_party
from checks.models import Call
from rules import d20
from systems.d20.attempt import D20Attempt
from systems.d20.passive.standings import passive_check
from web.refusals import Refused


@gm_action
def set_stress(seat: Seat, *, stressed: bool) -> None:
    campaign = seat.campaign
    state = "stressed" if stressed else "unstressed"
    if campaign.stressed == stressed:
        raise Refused(f"The scene is already {state}.")
    campaign.stressed = stressed
    campaign.save(update_fields=["stressed"])
    feed.announce(campaign, campaign.game.stress_news[stressed])


@gm_action
def keep_passive_scores(seat: Seat, typed: Mapping[str, int]) -> None:
    _keep_blank_scores(seat, typed)


@gm_action
def call_those_who_must_roll(seat: Seat, attempt: D20Attempt, typed: Mapping[str, int]) -> Call:
    """After a passive check."""
    _keep_blank_scores(seat, typed)
    check = passive_check(seat, attempt, {})
    if check.target and check.number is None:
        raise Refused(f"Type the {check.ability} of {check.target}.", "target_score")
    if not check.must_roll:
        raise Refused("Nobody needs to roll.")
    return call_on_party(seat, check.must_roll, attempt)


def _keep_blank_scores(seat: Seat, typed: Mapping[str, int]) -> None:
    keys = {score_of.partition("-")[0] for score_of in typed}
    for npc in seat.campaign.characters.in_play().filter(is_npc=True, key__in=keys):
        for ability in d20.ABILITIES:
            if ability not in npc.scores and (score := typed.get(f"{npc.key}-{ability}")):
                keep_score(npc, ability, score)
