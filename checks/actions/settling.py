"""The last step of every check, however it got here: dice, entry and payment, together."""

from campaigns.models import Audience, Entry
from characters import ledger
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
    # Choices that froze for no reason the player can see would betray a secret roll.
    if audience != Audience.SECRET:
        fix_choices(character)
    return entry


def roll_terms(terms: Terms, note: str = "") -> records.CheckRecord[Terms]:
    faces = terms.dice.roll(dice.die) if terms.needs_roll else ()
    return records.CheckRecord(terms=(terms,), faces=faces, note=note)


def fix_choices(character: Character) -> None:
    """A sheet's choices are free until the character's first roll."""
    if not character.has_rolled:
        character.has_rolled = True
        character.save(update_fields=["has_rolled"])
