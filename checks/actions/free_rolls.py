"""Rolling a formula: one that was typed, or a move that is nothing else."""

from django.db.models import QuerySet

from campaigns.changes import require_gm
from campaigns.models import Audience, Campaign, Entry, Seat
from campaigns.who import Who
from characters.models import Character
from checks import dice, records
from checks.attempts import is_on_behalf
from checks.formulas import faces_of
from checks.free_dice import DiceRecord, HasCounters, Repeat
from checks.moves.move import Move
from checks.sheet_numbers import with_own_values
from rules import notation
from web.prepared import prepared
from web.refusals import Refused


def roll_formula(
    seat: Seat,
    character: Character | None,
    formula: notation.Formula,
    audience: Audience,
    move: Move | None = None,
    at: Character | None = None,
) -> Entry:
    if audience == Audience.SECRET:
        require_gm(seat)
    try:
        formula = with_own_values(formula, character)
        rolled, *repeats = formula.roll_each(dice.die)
    except notation.NotationError as error:
        if move:
            raise Refused(f"{move.name} cannot be rolled. {error.message}") from None
        raise
    record = DiceRecord(
        who=Who.of(character) if character else Who(name=seat.name),
        name=move.name if move else "",
        at=Who.of(at) if at and at.on_stage else None,
        formula=(formula.amount if repeats else formula).reading,
        note=formula.comment,
        dice=tuple(faces_of(rolled)),
        total=rolled.total,
        repeats=tuple(Repeat(dice=tuple(faces_of(each)), total=each.total) for each in repeats),
        guarded=bool(character and character.is_guarded),
        on_behalf=bool(character and is_on_behalf(seat, character)),
        heals=bool(move and move.effect and move.effect.heals),
        counted=_who_has_counters(seat.campaign),
    )
    audience = Audience.SECRET if character and not character.on_stage else audience
    return records.post(
        seat.campaign, record, audience, character.seat_id if character else seat.pk
    )


def _who_has_counters(campaign: Campaign) -> HasCounters:
    for character in _first_with_counters(campaign.pk):
        return HasCounters.NPCS if character.is_npc else HasCounters.PARTY
    return HasCounters.NOBODY


@prepared
def _first_with_counters(campaign_id: int) -> QuerySet[Character]:
    """A party member, if there is one."""
    having = Character.objects.in_play().filter(campaign_id=campaign_id).with_a_counter()
    return having.only("is_npc").order_by("is_npc")[:1]
