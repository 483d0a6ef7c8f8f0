"""A campaign that is being imported, and what the file's ids have become in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from django.db.models import Model
from django.utils import timezone

from campaigns.models import Campaign, Keyed, Seat
from campaigns.systems import SYSTEMS
from characters.models import Character, Skill
from transfer.faults import Fault, require, require_among
from transfer.models import Importing
from transfer.pacing import Pacer
from transfer.reading import BATCH_ROWS
from transfer.renaming import A, rename_attempt
from transfer.schema import CampaignRow
from transfer.systems import ALLOWED
from transfer.vetting import chosen_among, clean_name, vet_attempt

K = TypeVar("K", bound=Keyed)
M = TypeVar("M", bound=Model)
GIVEN_UP = "The import stood still for so long that it was cleared away. Try again."


class Register(Generic[K]):
    def __init__(self, noun: str) -> None:
        self.noun = noun
        self.by_id: dict[str, K] = {}

    def add(self, file_id: str, thing: K) -> None:
        require(file_id, "id", "must not be blank.")
        require(file_id not in self.by_id, "id", f"“{file_id}” is there twice.")
        self.by_id[file_id] = thing

    def find(self, file_id: str, path: str) -> K:
        if file_id not in self.by_id:
            raise Fault(path, f"no {self.noun} has the id “{file_id}”.")
        return self.by_id[file_id]

    def find_if_named(self, file_id: str, path: str) -> K | None:
        return self.find(file_id, path) if file_id else None

    def key(self, file_id: str, path: str) -> str:
        return self.find(file_id, path).key

    def all(self) -> list[K]:
        return list(self.by_id.values())


class Draft:
    def __init__(self, row: CampaignRow) -> None:
        require_among(SYSTEMS, row.system, "system")
        self.allowed = ALLOWED[row.system]
        self.seats = Register[Seat]("seat")
        self.skills = Register[Skill]("skill")
        self.characters = Register[Character]("character")
        self._pacer = Pacer()
        house_rules = chosen_among(
            sorted(SYSTEMS[row.system].house_rules), row.house_rules, "house_rules"
        )
        self.campaign = Campaign(
            state=Campaign.State.IMPORTING,
            name=clean_name(row.name),
            system=row.system,
            house_rules=house_rules,
            stressed=row.stressed,
            archived=row.archived,
            created_at=row.created_at,
            invitation=None,
        )
        with self._pacer.turn():
            self.campaign.save()
            Importing.objects.create(campaign=self.campaign)
        self._mark = Importing.objects.filter(campaign=self.campaign)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One short transaction, which also shows that this import is alive."""
        with self._pacer.turn():
            require(self._mark.update(seen_at=timezone.now()), "", GIVEN_UP)
            yield

    def insert(self, rows: Sequence[M]) -> None:
        for start in range(0, len(rows), BATCH_ROWS):
            with self.writing():
                type(rows[0])._default_manager.bulk_create(rows[start : start + BATCH_ROWS])

    def finish(self) -> None:
        require(self._mark.delete()[0], "", GIVEN_UP)

    def attempt(self, attempt: A) -> A:
        """Vetted, and with this campaign's keys."""
        vet_attempt(attempt, self.allowed)
        return rename_attempt(attempt, self.characters.key, self.skills.key)
