"""A campaign as one file, a row a line. It holds no key, link or invitation, and no sealed bid."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import IO, Any, TypeVar

import msgspec
from django.db.models import Model
from django.utils.text import slugify

from campaigns.models import Audience, Campaign
from characters.models import Character, Movement
from checks.cards import Who
from checks.models import Call
from checks.records import AnyRecord
from checks.systems import read_attempt
from checks.waiting import open_calls
from systems.d20.models import Approval, Contest
from systems.d20.waiting import open_approvals, open_contests
from transfer import schema
from transfer.pacing import Report, snapshot, unwatched
from transfer.renaming import A, rename_attempt, rename_record, rename_who

R = TypeVar("R", bound=schema.Row)
ROWS_A_REPORT = 1_000


def export_campaign(campaign_id: int, file: IO[bytes], report: Report = unwatched) -> None:
    with snapshot():
        campaign = Campaign.objects.get(pk=campaign_id)
        export = Export(campaign)
        total = campaign.entries.count() + export.movements.count()
        heading = {
            "format": schema.CAMPAIGN_FORMAT,
            "version": schema.VERSION,
            "campaign": row_of(campaign, schema.CampaignRow),
        }
        file.write(msgspec.json.encode(heading).removesuffix(b"}"))
        done = 0
        for name, rows in export.lists().items():
            file.write(f',\n"{name}":['.encode())
            for place, row in enumerate(rows):
                file.write((b",\n" if place else b"\n") + msgspec.json.encode(row))
                if (done := done + 1) % ROWS_A_REPORT == 0:
                    report(min(done, total), total)
            file.write(b"\n]")
        file.write(b"}\n")
    report(total, total)


def file_name(name: str, kind: str) -> str:
    return f"{slugify(name, allow_unicode=True) or 'checkroom'}.{kind}.json"


def row_of(source: Model, kind: type[R], **differing: Any) -> R:
    """A row's fields have the model's names, but for those given."""
    same = {name: getattr(source, name) for name in kind.__struct_fields__ if name not in differing}
    return kind(**same, **differing)


class Export:
    """Ids count up in the order of making, so the same campaign always gives the same file."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.movements = Movement.objects.filter(character__campaign=campaign)
        self._seats = list(campaign.seats.order_by("pk"))
        self._skills = list(campaign.skills.order_by("pk"))
        self._cast = list(campaign.characters.order_by("pk"))
        self._seat_ids: dict[int | None, str] = {None: ""}
        self._seat_ids |= {seat.pk: f"seat-{n}" for n, seat in enumerate(self._seats, 1)}
        self._ids = {skill.key: f"skill-{n}" for n, skill in enumerate(self._skills, 1)}
        self._ids |= {each.key: f"character-{n}" for n, each in enumerate(self._cast, 1)}
        self._entry_pks = array("q")

    def lists(self) -> dict[str, Iterable[schema.Row]]:
        """To be read in this order, since later rows refer to the entries."""
        campaign = self.campaign
        return {
            "seats": (row_of(s, schema.SeatRow, id=self._seat_ids[s.pk]) for s in self._seats),
            "skills": (row_of(s, schema.SkillRow, id=self._id(s.key)) for s in self._skills),
            "characters": map(self._character, self._cast),
            "entries": self._entries(),
            "ledger": self._ledger(),
            "requests": map(self._request, open_approvals(campaign)),
            "contests": map(self._contest, open_contests(campaign)),
            "calls": map(self._call, open_calls(campaign)),
        }

    def _id(self, key: str, path: str = "") -> str:
        """Blank for a skill that has since been removed."""
        return self._ids.get(key, "")

    def _entry_id(self, pk: int | None) -> int | None:
        return None if pk is None else bisect_left(self._entry_pks, pk) + 1

    def _attempt(self, attempt: A) -> A:
        return rename_attempt(attempt, self._id, self._id)

    def _character(self, character: Character) -> schema.CharacterRow:
        training = character.training
        return row_of(
            character,
            schema.CharacterRow,
            id=self._id(character.key),
            seat=self._seat_ids[character.seat_id],
            scores=dict(sorted(character.scores.items())),
            training={self._id(s.key): training[s.key] for s in self._skills if s.key in training},
            habits=self._habits(dict(character.habits)),
        )

    def _habits(self, stored: dict[str, Any]) -> schema.Habits | None:
        habits = schema.Habits(target=self._id(stored.pop("target", "")))
        if data := stored.pop("attempt", None):
            attempt = read_attempt(self.campaign, data)
            assert isinstance(attempt, schema.AnyAttempt)
            if not attempt.skill or self._id(attempt.skill):
                habits.attempt = self._attempt(attempt)
        habits.abilities = dict(sorted(stored.items()))
        return None if habits == schema.Habits() else habits

    def _entries(self) -> Iterator[schema.EntryRow]:
        columns = ("pk", "created_at", "audience", "seat", "amends", "kind", "facts", "record")
        found = self.campaign.entries.order_by("pk").values_list(*columns)
        for pk, at, audience, seat, amends, kind, facts, record in found.iterator(500):
            self._entry_pks.append(pk)
            row = schema.EntryRow(
                id=len(self._entry_pks),
                at=at,
                audience=Audience(audience),
                seat=self._seat_ids[seat],
                amends=self._entry_id(amends),
            )
            if record:
                row.roll = rename_record(msgspec.convert(record, AnyRecord), self._id)
            elif kind == "chat":
                who = rename_who(msgspec.convert(facts["who"], Who), self._id)
                row.chat = schema.Said(who=who, text=facts["text"])
            else:
                row.notice = facts["sentence"]
            yield row

    def _ledger(self) -> Iterator[schema.LedgerRow]:
        columns = ("character__key", "created_at", "kind", "amount", "entry")
        found = self.movements.order_by("pk").values_list(*columns)
        for key, at, kind, amount, entry in found.iterator(500):
            yield schema.LedgerRow(
                character=self._id(key),
                at=at,
                kind=Movement.Kind(kind),
                amount=amount,
                entry=self._entry_id(entry),
            )

    def _request(self, request: Approval) -> schema.RequestRow:
        return schema.RequestRow(
            character=self._id(request.character.key),
            at=request.created_at,
            stage=Approval.Stage(request.stage),
            attempt=self._attempt(request.attempt),
        )

    def _contest(self, contest: Contest) -> schema.ContestRow:
        """Only as it opened. A side's `skill` and `held` would give its sealed bid away."""
        sides = tuple(
            schema.SideRow(
                character=self._id(side.character.key), opening=self._attempt(side.opening)
            )
            for side in contest.sides.all()
        )
        return row_of(contest, schema.ContestRow, at=contest.created_at, sides=sides)

    def _call(self, call: Call) -> schema.CallRow:
        rolls = [
            schema.CalledRow(
                character=self._id(roll.character.key),
                skipped=roll.skipped,
                entry=self._entry_id(roll.entry_id),
            )
            for roll in call.rolls.all()
        ]
        attempt = self._attempt(call.attempt)
        assert isinstance(attempt, schema.AnyAttempt)
        return schema.CallRow(at=call.created_at, attempt=attempt, rolls=rolls)
