"""Where an attempt goes: to the dice, to whoever must approve it, or to a contest."""

from campaigns.changes import gm_action
from campaigns.models import Seat
from characters.lookup import chosen_character
from checks.actions.settling import settle
from checks.attempts import Attempt, Setup
from systems.d20.approvals.actions import ask
from systems.d20.attempt import D20Attempt
from systems.d20.contests.actions import challenge


def send_on(setup: Setup, attempt: Attempt) -> None:
    assert isinstance(attempt, D20Attempt)
    if len(setup.targets) > 1:
        attempt, setup = attempt.blank_first(setup)
    if attempt.needs_approval(setup):
        ask(setup, attempt)
    elif attempt.contest:
        challenge(setup, attempt)
    else:
        settle(setup, attempt)


@gm_action
def name_contest(seat: Seat, first_key: str, attempt: Attempt) -> None:
    """The GM names both sides. With a fee, the first side is offered it before anything else."""
    setup = Setup.find(seat, chosen_character(seat, first_key, "first"), attempt)
    attempt.require_allowed(setup)
    send_on(setup, attempt)
