"""The last step of every check, however it got here: dice, entry and payment, together."""

from collections.abc import Iterable

from campaigns.models import Audience, Entry
from characters import conditions, ledger
from characters.models import Character
from checks import dice, records
from checks.attempts import Attempt, Setup
from checks.terms import Terms


def settle(setup: Setup, attempt: Attempt) -> Entry:
    attempt.require_target_score(setup)
    character, terms = setup.character, attempt.terms(setup)
    ledger.require_free(character, terms.sd, "sd_cost")
    audience = attempt.audience if character.on_stage else Audience.SECRET
    entry = records.post(
        character.campaign, roll_terms(terms, attempt.note), audience, character.seat_id
    )
    ledger.pay(character, terms.sd, entry)
    use_up_conditions(attempt, [(setup, terms)], audience)
    # Choices that froze for no reason the player can see would betray a secret roll.
    if audience != Audience.SECRET:
        fix_choices(character)
    return entry


def roll_terms(terms: Terms, note: str = "") -> records.CheckRecord[Terms]:
    faces = terms.dice.roll(dice.die) if terms.needs_roll else ()
    return records.CheckRecord(terms=(terms,), faces=faces, note=note)


def use_up_conditions(
    attempt: Attempt, rolled: Iterable[tuple[Setup, Terms]], audience: str
) -> None:
    """Once for a roll, however many its targets. What goes must tell nothing that is hidden:
    not that there was a secret roll, nor whether a blind one needed dice."""
    swayed = [setup for setup, terms in rolled if terms.needs_roll or audience == Audience.BLIND]
    if swayed and audience != Audience.SECRET:
        conditions.use_up(swayed[0].character, filter(None, map(attempt.opponent, swayed)))


def fix_choices(character: Character) -> None:
    """A sheet's choices are free until the character's first roll."""
    if not character.has_rolled:
        character.has_rolled = True
        character.save(update_fields=["has_rolled"])
