"""The requests that were still open, in a campaign's file."""

from collections.abc import Iterator

import msgspec
from django.db.models import QuerySet

from campaigns import limits
from campaigns.files import Draft, Export, FileList
from campaigns.models import Audience
from characters.files import find_on_stage
from characters.models import Character, Skill
from checks.attempts import Setup
from checks.files import load_attempt
from systems.d20.attempt import D20Attempt
from systems.d20.models.approval import Approval, open_approvals
from web.faults import require, within
from web.values import Moment, Row


class RequestRow(Row, kw_only=True):
    character: str
    at: Moment
    stage: Approval.Stage
    attempt: D20Attempt


class Requests(FileList[RequestRow]):
    name, row = "requests", RequestRow
    most = limits.CHARACTERS * limits.OPEN_REQUESTS_A_CHARACTER

    def export(self, export: Export) -> Iterator[RequestRow]:
        for approval in open_approvals(export.campaign):
            yield RequestRow(
                character=export.id(Character, approval.character_id),
                at=approval.created_at,
                stage=Approval.Stage(approval.stage),
                attempt=approval.attempt.swapped(export.swap),
            )

    def add(self, draft: Draft, row: RequestRow) -> None:
        character = find_on_stage(draft, row.character, "character")
        require(character.seat, "character", "only a player’s character makes requests.")
        with within("attempt"):
            attempt = load_attempt(draft, row.attempt)
            # A stranger gets a sheet when the contest starts.
            attempt.check_rollable(may_lack_opponent=bool(row.attempt.stranger))
            require(attempt.audience != Audience.SECRET, "audience", "a request cannot be secret.")
            target = find_on_stage(draft, row.attempt.target, "target") if attempt.target else None
            require(
                target != character or attempt.heals,
                "target",
                "must be someone other than the roller.",
            )
        if row.stage == Approval.Stage.CONSENT:
            require(
                target and not target.is_npc, "stage", "only a party member is asked to consent."
            )
        skill = draft.of(Skill).find_if_named(row.attempt.skill, "attempt.skill")
        is_social = attempt.is_social(Setup(character, skill))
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

    def to_clear(self, campaign_id: int) -> QuerySet[Approval]:
        return Approval.objects.filter(campaign=campaign_id)
