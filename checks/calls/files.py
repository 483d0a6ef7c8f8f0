"""The calls that were still open, in a campaign's file."""

from collections.abc import Iterator
from typing import Annotated, Any, Generic

import msgspec
from django.db.models import QuerySet
from msgspec import Meta

from campaigns import limits
from campaigns.files import Draft, Export, FileList
from campaigns.models import Audience
from campaigns.systems import System
from characters.models import Character, Skill
from checks.files import A, load_attempt
from checks.kinds import A_CHECK
from checks.models import Call, CalledRoll
from checks.models.call import open_calls
from checks.systems import any_attempt
from web.faults import require, within
from web.values import Moment, Row


class CalledRow(Row, kw_only=True):
    character: str
    skipped: bool = False
    entry: int | None = None


class CallRow(Row, Generic[A], kw_only=True):
    at: Moment
    attempt: A
    rolls: Annotated[list[CalledRow], Meta(min_length=1)]


class Calls(FileList[CallRow[Any]]):
    name, most = "calls", limits.OPEN_CALLS

    def row_for(self, game: System) -> Any:
        return CallRow[any_attempt()]  # type: ignore[misc]

    def export(self, export: Export) -> Iterator[CallRow[Any]]:
        for call in open_calls(export.campaign):
            rolls = [
                CalledRow(
                    character=export.id(Character, roll.character_id),
                    skipped=roll.skipped,
                    entry=export.entry_id(roll.entry_id),
                )
                for roll in call.rolls.all()
            ]
            yield CallRow(
                at=call.created_at, attempt=call.attempt.swapped(export.swap), rolls=rolls
            )

    def add(self, draft: Draft, row: CallRow[Any]) -> None:
        with within("attempt"):
            attempt = load_attempt(draft, row.attempt)
            attempt.check_callable()
            call = draft.campaign.calls.create(
                skill=draft.of(Skill).find_if_named(row.attempt.skill, "skill"),
                target=draft.of(Character).find_if_named(row.attempt.target, "target"),
                attempt_data=msgspec.to_builtins(attempt),
                created_at=row.at,
            )
        rolls: dict[str, CalledRoll] = {}
        for place, called in enumerate(row.rolls):
            with within(f"rolls[{place}]"):
                require(called.character not in rolls, "character", "is there twice.")
                roll = rolls[called.character] = _called_roll(draft, called)
                if roll.is_waiting:
                    require(not roll.character.removed, "character", f"{roll} was removed.")
                    require(
                        attempt.audience != Audience.SECRET, "entry", "a secret call never waits."
                    )
                roll.call = call
        CalledRoll.objects.bulk_create(rolls.values())

    def to_clear(self, campaign_id: int) -> QuerySet[Call]:
        return Call.objects.filter(campaign=campaign_id)


CALLS = Calls()


def _called_roll(draft: Draft, row: CalledRow) -> CalledRoll:
    character = draft.of(Character).find(row.character, "character")
    require(not character.is_npc, "character", "only the party is called to roll.")
    entry = None if row.entry is None else draft.entries.pk(row.entry, A_CHECK, "entry")
    return CalledRoll(character=character, skipped=row.skipped, entry_id=entry)
