"""Two sides lock sealed boosts. The second lock pays, rolls and reveals: no dice exist before."""

from typing import Any

import msgspec
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from campaigns import feed, limits
from campaigns.changes import action
from campaigns.models import Seat
from campaigns.notices import ANNOUNCEMENT
from campaigns.who import Who
from characters import conditions, ledger
from characters.actions import npcs
from characters.models import Character
from checks import dice, records
from checks.actions.settling import fix_choices
from checks.attempts import Setup, is_on_behalf
from checks.terms import Veil
from rules.conditions import sways_on
from systems.d20.attempt import D20Attempt
from systems.d20.contests.record import ContestRecord
from systems.d20.declaration import D20Ruling
from systems.d20.models import Contest, Side
from systems.d20.restrictions import require_allowed_boost
from systems.d20.terms import JUST_TALK, NOT_BINDING, SideTerms
from systems.d20.working_out import side_terms
from web.refusals import NotAllowed, Refused

CANCELLED = "the GM cancelled it"


def challenge(setup: Setup, attempt: D20Attempt) -> Contest:
    """Opens a contest between the roller and the target, and holds any fee that was accepted."""
    if setup.typed:
        raise Refused("A contest uses the server’s dice. Leave yours blank.", "faces")
    campaign, fee = setup.character.campaign, attempt.ruling.fee
    opponent, entered = (setup.target, False) if setup.target else _bring_in(setup, attempt)
    for character in (setup.character, opponent):
        _require_available(character)
    if setup.character.is_npc:
        _require_new(setup.character, opponent, attempt)
    is_social = attempt.is_social(setup)
    contest = campaign.contests.create(
        note=attempt.note, just_talk=attempt.just_talk and is_social, may_be_social=is_social
    )
    ledger.hold(setup.character, fee or 0)
    opening = D20Attempt(
        ability=attempt.ability,
        skill=attempt.skill,
        edge=attempt.edge,
        modifier=attempt.modifier,
        modifier_label=attempt.modifier_label,
        ruling=D20Ruling(fee=fee, edge=attempt.ruling.edge),
    )
    contest.sides.create(
        character=setup.character,
        skill=setup.skill,
        held=fee or 0,
        opening_data=msgspec.to_builtins(opening),
    )
    answer = D20Attempt(
        ability=attempt.resisted_with(setup), stranger=attempt.stranger if entered else ""
    )
    contest.sides.create(character=opponent, opening_data=msgspec.to_builtins(answer))
    campaign.mark_changed()
    return contest


@action
def lock_boost(seat: Seat, key: str, bid: D20Attempt, score: int | None = None) -> None:
    """For a challenged player this is also accepting. For an absent one, the GM locks no boost."""
    side, other = _sides(seat, key)
    if side.is_locked:
        raise Refused(f"{side} has already locked in.")
    attempt = replace(bid, ruling=side.opening.ruling)
    setup = Setup.find(seat, side.character, attempt)
    if score is not None and side.character.is_npc:
        npcs.keep_score(side.character, attempt.rolled_with(setup), score)
    npcs.require_score(side.character, attempt.rolled_with(setup), score)
    terms = side_terms(attempt, setup)
    require_allowed_boost(terms.side, setup)
    if side.challenges(other):
        _require_priced_if_social(side, terms)
    elif setup.on_behalf and _needs_own_player(side, other):
        raise Refused(f"A social contest needs {side}’s own player to accept it.")
    ledger.hold(side.character, bid.boost, "boost")
    side.held += bid.boost
    side.skill, side.by_gm = setup.skill, setup.on_behalf
    side.bid_data, side.sealed_data = msgspec.to_builtins(bid), msgspec.to_builtins(terms)
    side.save()
    # Now, not at the roll: the sealed numbers must stay those of the sheet.
    fix_choices(side.character)
    if other.is_locked:
        _roll(side.contest, sorted((side, other), key=lambda each: each.pk))


@action
def unlock_boost(seat: Seat, key: str) -> None:
    side, _ = _sides(seat, key)
    if not side.is_locked:
        raise Refused(f"{side} is not locked in.")
    if is_on_behalf(seat, side.character) and not side.by_gm:
        raise NotAllowed(
            f"Only {side}’s player can unlock their boost. You can cancel the contest."
        )
    _unlock(side)


def unlock_for_new_player(character: Character, **_: Any) -> None:
    """What the GM locked for a character whom nobody played does not bind whoever claims it."""
    for side in Side.objects.filter(character=character, contest__is_open=True):
        if side.is_locked:
            _unlock(side)


def _unlock(side: Side) -> None:
    ledger.release(side.character, side.held - side.fee)
    side.held, side.sealed_data = side.fee, None
    side.save()


@action
def leave_contest(seat: Seat, key: str) -> None:
    """The GM cancels; the player who started it withdraws; the challenged one refuses."""
    side, other = _sides(seat, key)
    verb = "withdrew" if side.challenges(other) else "refused"
    is_own = side.character.seat_id == seat.pk  # a GM may play a character too
    call_off(side.contest, f"{side} {verb}" if is_own else CANCELLED)


def call_off(contest: Contest, why: str) -> None:
    first, second = contest.sides.select_related("character")
    for side in (first, second):
        ledger.release(side.character, side.held)
    _close(contest, why)
    feed.append(contest.campaign, ANNOUNCEMENT, f"The contest between {contest} is off: {why}.")
    if second.opening.stranger and not _is_waited_on(second.character):
        npcs.take_off_stage(second.character)


def _bring_in(setup: Setup, attempt: D20Attempt) -> tuple[Character, bool]:
    """A stranger needs a sheet to take a side. Says too whether they came on stage just for it."""
    campaign = setup.character.campaign
    npc = npcs.npc_called(campaign, attempt.stranger)
    npc = npc or npcs.add_npc(campaign, attempt.stranger)
    enters = not npc.on_stage
    npcs.bring_on(npc)
    if attempt.ruling.target_score:
        npcs.keep_score(npc, attempt.resisted_with(setup), attempt.ruling.target_score)
    return npc, enters


def _is_waited_on(npc: Character) -> bool:
    campaign = npc.campaign
    return (
        campaign.contests.filter(sides__character=npc, is_open=True).exists()
        or campaign.approvals.filter(target=npc, is_open=True).exists()
        or campaign.calls.filter(target=npc, is_open=True).exists()
    )


def _require_new(npc: Character, opponent: Character, attempt: D20Attempt) -> None:
    """An NPC's “Again” would otherwise open the same contest twice."""
    contests = npc.campaign.contests.filter(is_open=True, sides__character=opponent)
    for side in Side.objects.filter(contest__in=contests, character=npc):
        if (side.opening.ability, side.opening.skill) == (attempt.ability, attempt.skill):
            raise Refused(f"That contest between {npc} and {opponent} is already waiting.")


def _require_priced_if_social(side: Side, terms: SideTerms) -> None:
    if terms.is_social and not (side.contest.may_be_social or side.character.is_npc):
        raise Refused(
            "That would make it a social contest, which the GM prices first. "
            "Withdraw, and start it with Influence.",
            "pick",
        )


def _needs_own_player(challenged: Side, challenger: Side) -> bool:
    """Locking in is consent, which the GM gives only for a party member whom nobody plays."""
    if not challenged.contest.may_be_social or challenger.character.is_npc:
        return False
    return challenged.character.seat_id not in (None, challenger.character.seat_id)


def _roll(contest: Contest, sides: list[Side]) -> None:
    first, second = sides
    between_players = not any(side.character.is_npc for side in sides)
    sways = between_players and any(side.sealed.is_social for side in sides)
    tags = (JUST_TALK,) * contest.just_talk + (NOT_BINDING,) * sways
    terms = (_as_revealed(first, second, tags), _as_revealed(second, first, ()))
    faces = (terms[0].dice.roll(dice.die), terms[1].dice.roll(dice.die))
    record = ContestRecord(terms=(terms,), faces=faces, note=contest.note)
    entry = records.post(contest.campaign, record)
    for side in sides:
        ledger.release(side.character, side.held)
        ledger.pay(side.character, side.sealed.sd, entry)
    for side, other in ((first, second), (second, first)):
        conditions.use_up(side.character, [other.character])
    _close(contest, "the contest has been rolled")


def _as_revealed(side: Side, other: Side, tags: tuple[str, ...]) -> SideTerms:
    """The numbers are those of the lock; the name, conditions and NPC's secrecy are today's."""
    veil = Veil.ROLLER if side.character.is_guarded else Veil.NONE
    terms = side.sealed.under(sways_on(side.character.conditions, other.character.conditions))
    return replace(terms, who=Who.of(side.character), veil=veil, tags=terms.tags + tags)


def _close(contest: Contest, outcome: str) -> None:
    contest.sides.update(held=0, bid_data=None, sealed_data=None)
    contest.close(outcome)


def _require_available(character: Character) -> None:
    if not character.on_stage:
        raise Refused(f"Put {character} on stage first: both sides of a contest are seen.")
    waiting = Side.objects.filter(character=character, contest__is_open=True)
    if waiting.count() >= limits.OPEN_CONTESTS_A_CHARACTER:
        raise Refused(f"{character} has too many contests waiting. Settle one first.")


def _sides(seat: Seat, key: str) -> tuple[Side, Side]:
    """The side with this key, which the seat must run, and its opponent."""
    contest = get_object_or_404(seat.campaign.contests, sides__key=key)
    side, other = sorted(contest.sides.select_related("character"), key=lambda s: s.key != key)
    if not side.character.is_run_by(seat.viewer):
        raise NotAllowed("That side of the contest is not yours.")
    contest.require_open()
    side.character.campaign = other.character.campaign = seat.campaign
    return side, other
