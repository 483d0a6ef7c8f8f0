"""The last step of every check, however it got here: dice, entry and payment, together."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.models import Audience, Entry
from campaigns.who import Who
from characters import conditions, ledger
from characters.models import Character
from checks import dice, records, typed_dice
from checks.attempts import Attempt, Setup
from checks.moves.record import MoveRecord, Target
from checks.signals import npc_struck
from checks.terms import Terms
from rules.dice import Faces
from web.refusals import Refused


def settle(setup: Setup, attempt: Attempt) -> Entry:
    if len(setup.targets[1:]) != len(attempt.more_targets):
        raise Refused("One of its targets is no longer in the scene. Nothing was paid.")
    if not attempt.ruling.trivial:
        attempt.require_own_numbers(setup)
    aimed = attempt.at_each(setup)
    for each, its in aimed:
        each.require_target_score(its)
    rows = [(its, each.terms(its)) for each, its in aimed]
    character, terms = setup.character, rows[0][1]
    ledger.require_free(character, terms.sd, "sd_cost")
    audience = attempt.audience if character.on_stage else Audience.SECRET
    if setup.typed:
        rolled = typed_dice.deal(character.campaign, audience, [t for _, t in rows], setup.typed)
    else:
        rolled = [(terms, throw(terms)) for _, terms in rows]
    if attempt.effect or len(rows) > 1:
        record: records.Record = _move_record(setup, attempt, rolled)
    else:
        [(terms, faces)] = rolled
        record = records.CheckRecord(terms=(terms,), faces=faces, note=attempt.note)
    entry = records.post(character.campaign, record, audience, character.seat_id)
    ledger.pay(character, terms.sd, entry)
    use_up_conditions(attempt, rows, audience)
    if character.is_npc and attempt.effect:
        npc_struck.send(Character, character=character, entry=entry, targets=attempt.targets)
    # Choices that froze for no reason the player can see would betray a secret roll.
    if audience != Audience.SECRET:
        fix_choices(character)
    return entry


def throw(terms: Terms) -> Faces:
    return terms.throw(dice.die) if terms.needs_roll else ()


def _move_record(
    setup: Setup, attempt: Attempt, rolled: list[tuple[Terms, Faces]]
) -> MoveRecord[Terms]:
    """Dice for each target, the cost on the first row alone, and the effect once."""
    rows, faces = zip(*rolled, strict=True)
    return MoveRecord(
        name=attempt.name(setup),
        terms=((rows[0], *(replace(terms, sd=0) for terms in rows[1:])),),
        faces=faces,
        targets=tuple(Target(who=Who.of(c), off_stage=not c.on_stage) for c in setup.targets),
        effect=attempt.effect,
        values=attempt.effect_values(setup),
        note=attempt.note,
    ).settled()


def use_up_conditions(
    attempt: Attempt, rolled: Iterable[tuple[Setup, Terms]], audience: str
) -> None:
    """Once for a roll, however many its targets. What goes must tell nothing that is hidden:
    not that there was a secret roll, nor whether a blind one needed dice."""
    swayed = [setup for setup, terms in rolled if terms.needs_roll or audience == Audience.BLIND]
    if swayed and attempt.meets_conditions and audience != Audience.SECRET:
        conditions.use_up(swayed[0].character, filter(None, map(attempt.opponent, swayed)))


def fix_choices(character: Character) -> None:
    """A sheet's choices are free until the character's first roll."""
    if not character.has_rolled:
        character.has_rolled = True
        character.save(update_fields=["has_rolled"])
