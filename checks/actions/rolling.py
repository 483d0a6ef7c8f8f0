"""Tapping Roll."""

from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns.changes import feed_action, gm_action, require_gm
from campaigns.models import Audience, Seat
from characters.actions.npcs import require_score
from characters.lookup import own_character
from characters.models import Character
from checks import records
from checks.actions.settling import settle, throw
from checks.attempts import Attempt, Setup
from checks.moves.move import remember_move, remember_targets
from checks.systems import read_attempt, system_of
from checks.terms import Terms
from rules.dice import Faces
from web.refusals import Refused


@feed_action
def make_check(
    seat: Seat, key: str, attempt: Attempt, score: int | None = None, typed: Faces = ()
) -> None:
    """`score` answers for an NPC whose own score is still blank."""
    attempt_check(seat, own_character(seat, key), attempt, score, typed)


@gm_action
def repeat_last_roll(seat: Seat, key: str, audience: Audience) -> None:
    """It is secret if it was, or if the GM has chosen that since."""
    npc = own_character(seat, key)
    if "attempt" not in npc.habits:
        raise Refused(f"{npc} has not rolled yet.")
    last = read_attempt(seat.campaign, npc.habits["attempt"])
    attempt_check(
        seat, npc, replace(last, audience=audience) if audience == Audience.SECRET else last
    )


@feed_action
def roll_one_off(seat: Seat, terms: Terms, audience: str) -> None:
    """From typed numbers, for someone with no sheet."""
    require_gm(seat)
    records.post(seat.campaign, records.CheckRecord(terms=(terms,), faces=throw(terms)), audience)


def attempt_check(
    seat: Seat, character: Character, attempt: Attempt, score: int | None = None, typed: Faces = ()
) -> None:
    setup = Setup.find(seat, character, attempt, typed)
    if attempt.lacks_own_score(setup):
        require_score(character, attempt.rolled_with(setup), score)
    attempt.require_allowed(setup)
    if not setup.on_behalf:
        _remember(character, attempt)
    system = system_of(seat.campaign)
    (system.send_on if isinstance(attempt, system.attempt) else settle)(setup, attempt)


def _remember(character: Character, attempt: Attempt) -> None:
    if remember_targets(character, attempt):
        character.campaign.mark_changed()  # its moves' buttons, and its roll form
    remember_move(character, attempt.move)
    habits: dict[str, Any] = character.habits | attempt.habits()
    if character.is_npc:
        if not character.on_stage:  # it was secret whatever the form said, so Again is too
            attempt = replace(attempt, audience=Audience.SECRET)
        habits["attempt"] = msgspec.to_builtins(attempt)
    if habits != character.habits:
        character.campaign.mark_changed()  # its “Again” button, or its roll form's stamp
        character.habits = habits
        character.save(update_fields=["habits"])
