"""How an app puts its own rows in a campaign's file. `transfer` writes and reads the file itself.

The database names things by key, and a file by ids of its own, such as “character-3”.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Annotated, Any, Generic, Protocol, TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from msgspec import Meta

from campaigns.keys import KEY_LENGTH
from campaigns.models import Campaign, Keyed
from campaigns.systems import SYSTEMS, System
from web.faults import Fault, require, within
from web.values import R

K = TypeVar("K", bound=Keyed)
M = TypeVar("M", bound=Model)
Swap = Callable[[str, str, str], str]
"""Turns a key into an id, or back. It takes a model's name, the key or id, and a field's path."""
CameFrom = Annotated[str, Meta(max_length=KEY_LENGTH)]

BATCH_ROWS = 200
A_ROLL = "a roll"


class Export:
    """Ids count up in the order of making, so the same campaign always gives the same file."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.entry_pks = array("q")
        self._ids: dict[object, str] = {}

    def holds(self, thing: Keyed) -> bool:
        """An adventure holds only a part of its campaign."""
        return True

    def number(self, things: QuerySet[K]) -> list[K]:
        """Gives each an id, by which later rows can name it."""
        found = list(filter(self.holds, things.order_by("pk")))
        for n, thing in enumerate(found, 1):
            self._ids[thing.key] = self._ids[things.model, thing.pk] = f"{_noun(things.model)}-{n}"
        return found

    def id(self, model: type[Keyed], pk: int | None) -> str:
        return self._ids.get((model, pk), "")

    def entry_id(self, pk: int | None) -> int | None:
        return None if pk is None else bisect_left(self.entry_pks, pk) + 1

    def swap(self, noun: str, key: str, path: str) -> str:
        """Blank for what has since been deleted."""
        return self._ids.get(key, "")


class Register(Generic[K]):
    """What a file's ids have become, for one model."""

    def __init__(self, noun: str) -> None:
        self.noun = noun
        self._by_id: dict[str, K] = {}

    def add(self, file_id: str, thing: K) -> None:
        require(file_id, "id", "must not be blank.")
        require(file_id not in self._by_id, "id", f"“{file_id}” is there twice.")
        self._by_id[file_id] = thing

    def find(self, file_id: str, path: str) -> K:
        if file_id not in self._by_id:
            raise Fault(path, f"no {self.noun} has the id “{file_id}”.")
        return self._by_id[file_id]

    def find_if_named(self, file_id: str, path: str) -> K | None:
        return self.find(file_id, path) if file_id else None

    def find_each(self, file_ids: list[str], path: str) -> list[K]:
        """One that is named twice is there once."""
        found = (self.find(file_id, path) for file_id in file_ids)
        return list({each.key: each for each in found}.values())

    def all(self) -> list[K]:
        return list(self._by_id.values())


class EntryRegister:
    """What later rows need to know of each entry, in a few bytes. Its audience is a trait."""

    def __init__(self) -> None:
        self.pks, self._ids = array("q"), array("q")
        self._traits: list[tuple[str, ...]] = []
        self._shared: dict[tuple[str, ...], tuple[str, ...]] = {}

    def add(self, entry_id: int, traits: tuple[str, ...]) -> None:
        is_later = not self._ids or entry_id > self._ids[-1]
        require(is_later, "id", "must be higher than the one before.")
        self._ids.append(entry_id)
        self._traits.append(self._shared.setdefault(traits, traits))

    def place(self, entry_id: int, trait: str, path: str) -> int:
        place = bisect_left(self._ids, entry_id)
        if place == len(self._ids) or self._ids[place] != entry_id:
            raise Fault(path, f"no earlier entry has the id {entry_id}.")
        is_such = not trait or trait in self._traits[place]
        require(is_such, path, f"entry {entry_id} is not {trait}.")
        return place

    def pk(self, entry_id: int, trait: str, path: str) -> int:
        return self.pks[self.place(entry_id, trait, path)]


class Draft:
    """A campaign that is being imported. Nobody can reach it yet."""

    def __init__(self, campaign: Campaign, writing: Callable[[], AbstractContextManager[None]]):
        self.campaign = campaign
        self.writing = writing  # one short transaction
        self.entries = EntryRegister()
        self._registers: dict[str, Register[Any]] = {}

    def of(self, model: type[K]) -> Register[K]:
        return self._register(_noun(model))

    def swap(self, noun: str, file_id: str, path: str) -> str:
        return file_id and self._register(noun).find(file_id, path).key

    def insert(self, rows: Sequence[M]) -> None:
        for start in range(0, len(rows), BATCH_ROWS):
            batch = rows[start : start + BATCH_ROWS]
            self.write(partial(type(rows[0])._default_manager.bulk_create, batch))

    def write(self, step: Callable[[], object]) -> None:
        """For an adventure it is put off until all is checked, so no check may depend on it."""
        with self.writing():
            step()

    def _register(self, noun: str) -> Register[Any]:
        return self._registers.setdefault(noun, Register(noun))


class FileRows(Protocol[R]):
    """A list in a file. Each row comes with its path, such as `calls[2]`."""

    def __iter__(self) -> Iterator[tuple[str, R]]: ...

    def batches(self) -> Iterator[list[tuple[str, R]]]: ...


class FileList(Generic[R]):
    """One list in a campaign's file. `settings.FILE_LISTS` names it, or a system has it as a part.

    Lists are written and read in that order, so a row may name anything in an earlier list.
    """

    name: str
    row: type[R]
    most: int
    is_required = False
    is_long = False
    """It grows for as long as a campaign is played, so progress is counted in its rows."""
    cleared_at_once = 500
    """How many of its rows one short transaction can delete."""

    def row_for(self, game: System) -> type[R]:
        """For a row whose fields depend on the system."""
        return self.row

    def export(self, export: Export) -> Iterable[R]:
        raise NotImplementedError

    def add(self, draft: Draft, row: R) -> None:
        """Checks one row, raising `Fault`, and saves it."""
        raise NotImplementedError

    def load(self, draft: Draft, rows: FileRows[R]) -> None:
        for path, row in rows:
            with within(path), draft.writing():
                self.add(draft, row)

    def to_clear(self, campaign_id: int) -> QuerySet[Any] | None:
        """Rows to delete a few at a time. Any others go with the campaign, in one transaction."""
        return None


def lists_of(game: System) -> list[FileList[Any]]:
    return game.with_shared(settings.FILE_LISTS, FileList)


def every_list() -> list[FileList[Any]]:
    return list(dict.fromkeys(each for game in SYSTEMS.values() for each in lists_of(game)))


def _noun(model: type[Model]) -> str:
    return str(model._meta.model_name)
