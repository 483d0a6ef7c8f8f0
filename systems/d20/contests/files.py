"""The contests that were still open, in a campaign's file. They come back with no side locked."""

from collections.abc import Iterator

import msgspec
from django.db.models import QuerySet

from campaigns import limits
from campaigns.files import Draft, Export, FileList
from characters import ledger
from characters.files import find_on_stage
from characters.models import Character, Skill
from checks.files import load_attempt
from systems.d20.attempt import D20Attempt
from systems.d20.models.contest import Contest, Side, open_contests
from web.faults import require, within
from web.values import Moment, Row, row_of


class SideRow(Row, kw_only=True):
    character: str
    opening: D20Attempt


class ContestRow(Row, kw_only=True):
    at: Moment
    sides: tuple[SideRow, SideRow]
    note: str = ""
    may_be_social: bool = False
    just_talk: bool = False


class Contests(FileList[ContestRow]):
    name, row = "contests", ContestRow
    most = limits.CHARACTERS * limits.OPEN_CONTESTS_A_CHARACTER

    def export(self, export: Export) -> Iterator[ContestRow]:
        """Only as it opened. A side's `skill` and `held` would give its sealed bid away."""
        for contest in open_contests(export.campaign):
            sides = tuple(
                SideRow(
                    character=export.id(Character, side.character_id),
                    opening=side.opening.swapped(export.swap),
                )
                for side in contest.sides.all()
            )
            yield row_of(contest, ContestRow, at=contest.created_at, sides=sides)

    def add(self, draft: Draft, row: ContestRow) -> None:
        first, second = row.sides
        require(first.character != second.character, "sides", "must be two different characters.")
        contest = draft.campaign.contests.create(
            note=row.note,
            may_be_social=row.may_be_social,
            just_talk=row.just_talk,
            created_at=row.at,
        )
        for place, side in enumerate(row.sides):
            with within(f"sides[{place}]"):
                character = find_on_stage(draft, side.character, "character")
                others = Side.objects.filter(character=character).count()
                has_room = others < limits.OPEN_CONTESTS_A_CHARACTER
                require(has_room, "character", f"{character} has too many contests waiting.")
                with within("opening"):
                    opening = load_attempt(draft, side.opening)
                    fee = opening.ruling.fee or 0
                    require(fee <= character.sd_free, "ruling.fee", f"{character} has too few SD.")
                ledger.hold(character, fee)
                contest.sides.create(
                    character=character,
                    skill=draft.of(Skill).find_if_named(side.opening.skill, "opening.skill"),
                    opening_data=msgspec.to_builtins(opening),
                    held=fee,
                )

    def to_clear(self, campaign_id: int) -> QuerySet[Contest]:
        return Contest.objects.filter(campaign=campaign_id)
