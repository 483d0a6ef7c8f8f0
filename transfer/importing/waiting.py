"""Requests, contests and calls that were still open. A contest comes back with no side locked."""

from collections import Counter

import msgspec

from campaigns import limits
from campaigns.models import Audience
from characters import ledger
from characters.models import Character
from checks.attempts import Attempt, Setup
from checks.models import CalledRoll
from systems.d20.attempt import D20Attempt
from systems.d20.models import Approval
from systems.d20.restrictions import require_contestable
from transfer.faults import Fault, require, within
from transfer.importing.draft import Draft
from transfer.importing.history import Entries, Trait
from transfer.reading import Outline, Rows
from transfer.schema import CalledRow, CallRow, ContestRow, RequestRow
from web.refusals import Refused


def add_waiting(draft: Draft, outline: Outline, entries: Entries) -> None:
    for path, request in Rows(outline, "requests", RequestRow):
        with within(path), draft.writing():
            _add_request(draft, request)
    contests = Counter[Character]()
    for path, contest in Rows(outline, "contests", ContestRow):
        with within(path), draft.writing():
            _add_contest(draft, contest, contests)
    for path, call in Rows(outline, "calls", CallRow):
        with within(path), draft.writing():
            _add_call(draft, call, entries)


def require_rollable(
    attempt: Attempt, *, may_lack_opponent: bool = False, may_lack_ability: bool = False
) -> None:
    has_pick = attempt.ability or attempt.skill or may_lack_ability
    require(has_pick, "ability", "an ability or a skill is needed.")
    if isinstance(attempt, D20Attempt) and attempt.contest:
        require(attempt.target or may_lack_opponent, "target", "a contest needs one.")
        try:
            require_contestable(attempt)
        except Refused as refused:
            raise Fault("contest", str(refused)) from None


def _add_request(draft: Draft, row: RequestRow) -> None:
    character = _in_scene(draft, row.character, "character")
    require(character.seat, "character", "only a player’s character makes requests.")
    with within("attempt"):
        attempt = draft.attempt(row.attempt)
        # A stranger gets a sheet when the contest starts.
        require_rollable(attempt, may_lack_opponent=bool(row.attempt.stranger))
        require(attempt.audience != Audience.SECRET, "audience", "a request cannot be secret.")
        target = _in_scene(draft, row.attempt.target, "target") if attempt.target else None
        require(target != character, "target", "must be someone other than the roller.")
    if row.stage == Approval.Stage.CONSENT:
        require(target and not target.is_npc, "stage", "only a party member is asked to consent.")
    skill = draft.skills.find_if_named(row.attempt.skill, "attempt.skill")
    is_social = attempt.is_social(Setup(character, skill, target))
    others = list(draft.campaign.approvals.filter(character=character))
    is_second_social = is_social and any(other.is_social for other in others)
    has_room = len(others) < limits.OPEN_REQUESTS_A_CHARACTER and not is_second_social
    require(has_room, "character", f"{character} has too many checks waiting.")
    draft.campaign.approvals.create(
        character=character,
        skill=skill,
        target=target,
        attempt_data=msgspec.to_builtins(attempt),
        is_social=is_social,
        stage=row.stage.value,
        created_at=row.at,
    )


def _add_contest(draft: Draft, row: ContestRow, counts: Counter[Character]) -> None:
    first, second = row.sides
    require(first.character != second.character, "sides", "must be two different characters.")
    contest = draft.campaign.contests.create(
        note=row.note, may_be_social=row.may_be_social, just_talk=row.just_talk, created_at=row.at
    )
    for place, side in enumerate(row.sides):
        with within(f"sides[{place}]"):
            character = _in_scene(draft, side.character, "character")
            counts[character] += 1
            has_room = counts[character] <= limits.OPEN_CONTESTS_A_CHARACTER
            require(has_room, "character", f"{character} has too many contests waiting.")
            with within("opening"):
                opening = draft.attempt(side.opening)
                fee = opening.ruling.fee or 0
                require(fee <= character.sd_free, "ruling.fee", f"{character} has too few SD.")
            ledger.hold(character, fee)
            contest.sides.create(
                character=character,
                skill=draft.skills.find_if_named(side.opening.skill, "opening.skill"),
                opening_data=msgspec.to_builtins(opening),
                held=fee,
            )


def _add_call(draft: Draft, row: CallRow, entries: Entries) -> None:
    with within("attempt"):
        attempt = draft.attempt(row.attempt)
        require_rollable(attempt, may_lack_ability=attempt.leaves_ability_open)
        call = draft.campaign.calls.create(
            skill=draft.skills.find_if_named(row.attempt.skill, "skill"),
            target=draft.characters.find_if_named(row.attempt.target, "target"),
            attempt_data=msgspec.to_builtins(attempt),
            created_at=row.at,
        )
    rolls: dict[str, CalledRoll] = {}
    for place, called in enumerate(row.rolls):
        with within(f"rolls[{place}]"):
            require(called.character not in rolls, "character", "is there twice.")
            roll = rolls[called.character] = _called_roll(draft, called, entries)
            if roll.is_waiting:
                require(not roll.character.removed, "character", f"{roll} was removed.")
                require(attempt.audience != Audience.SECRET, "entry", "a secret call never waits.")
            roll.call = call
    CalledRoll.objects.bulk_create(rolls.values())


def _called_roll(draft: Draft, row: CalledRow, entries: Entries) -> CalledRoll:
    character = draft.characters.find(row.character, "character")
    require(not character.is_npc, "character", "only the party is called to roll.")
    entry = None if row.entry is None else entries.pk(row.entry, Trait.CHECK, "entry")
    return CalledRoll(character=character, skipped=row.skipped, entry_id=entry)


def _in_scene(draft: Draft, file_id: str, path: str) -> Character:
    character = draft.characters.find(file_id, path)
    require(character.on_stage and not character.removed, path, f"{character} is not in the scene.")
    return character
