"""Counters and conditions in both files."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from typing import Self

import msgspec
from msgspec.structs import replace

from campaigns import limits
from campaigns.files import Draft, Export, FileList, FileRows
from campaigns.keys import KEY_LENGTH
from campaigns.models import Campaign
from characters import conditions, counters
from characters.files import CharacterList
from characters.models import Character, StartingCounter, UsedCondition
from characters.systems import rules_of
from rules.conditions import MODIFIERS, TURNS, Condition, Edge
from rules.counters import COUNTS, NUMBERS, Counter
from rules.limits import Limits
from web.faults import Names, clean_name, require, require_within, within
from web.values import Row, fields_of, row_of

KEY = re.compile(f"[0-9a-f]{{{KEY_LENGTH}}}")


class StartingCounterRow(Row, kw_only=True):
    name: str
    maximum: int = 0
    is_number: bool = False
    value: int | None = None
    """Left out, a number is blank and a sheet's counter is at 0."""

    def check(self, names: Names) -> None:
        self.name = clean_name(self.name)
        names.take(self.name)
        require_within(COUNTS, self.maximum, "maximum")
        require(not (self.is_number and self.maximum), "maximum", "a number has none.")
        if self.value is not None:
            require_within(
                NUMBERS if self.is_number else Limits(0, self.maximum), self.value, "value"
            )


class CounterRow(StartingCounterRow, kw_only=True):
    key: str = ""
    times_set: int = 0

    @classmethod
    def of(cls, counter: Counter) -> Self:
        fields = asdict(counter)
        if fields.pop("is_unset") or not (counter.is_number or counter.value):
            del fields["value"]
        return cls(**fields)

    def counter(self) -> Counter:
        is_unset = self.is_number and self.value is None
        return Counter(**fields_of(self, but=("value",)), value=self.value or 0, is_unset=is_unset)


class ConditionRow(Row, kw_only=True):
    name: str
    modifier: int = 0
    edge: Edge = Edge.NONE
    against: bool = False
    once: bool = False
    turns: int = 0
    under_way: bool = False

    def check(self, names: Names, campaign: Campaign) -> None:
        self.name = clean_name(self.name)
        names.take(self.name)
        require_within(MODIFIERS, self.modifier, "modifier")
        require_within(TURNS, self.turns, "turns")
        is_known = not self.edge or rules_of(campaign).has_advantage
        require(is_known, "edge", "must be left out in this system.")
        require(not (self.once and self.turns), "once", "a condition that counts turns is not.")
        require(self.turns or not self.under_way, "under_way", "needs turns to count.")

    def condition(self) -> Condition:
        return Condition(**fields_of(self, but=("is_secret",)))


class UsedConditionRow(ConditionRow, kw_only=True):
    is_secret: bool = False


class Counters(CharacterList[CounterRow]):
    name, row, most = "counters", CounterRow, limits.COUNTERS

    def export(self, character: Character) -> list[CounterRow]:
        return [CounterRow.of(counter) for counter in character.counters]

    def fresh(self, rows: list[CounterRow]) -> list[CounterRow]:
        refilled = (row if row.is_number else replace(row, value=row.maximum) for row in rows)
        return [replace(row, key="", times_set=0) for row in refilled]

    def check_in_file(self, rows: list[CounterRow], campaign: Campaign) -> None:
        names, keys = Names(self.most), Names(self.most)
        for place, row in enumerate(rows):
            with within(f"[{place}]"):
                row.check(names)
                row.key = row.key or counters.key_of_older(row.name)
                require(KEY.fullmatch(row.key), "key", f"must be {KEY_LENGTH} of 0–9 and a–f.")
                keys.take(row.key, "key")

    def give(self, character: Character, rows: list[CounterRow]) -> None:
        counters.store(character, [row.counter() for row in rows])


class Conditions(CharacterList[ConditionRow]):
    name, row, most = "conditions", ConditionRow, limits.CONDITIONS

    def export(self, character: Character) -> list[ConditionRow]:
        return [ConditionRow(**asdict(condition)) for condition in character.conditions]

    def fresh(self, rows: list[ConditionRow]) -> list[ConditionRow]:
        return []

    def check_in_file(self, rows: list[ConditionRow], campaign: Campaign) -> None:
        names = Names(self.most)
        for place, row in enumerate(rows):
            with within(f"[{place}]"):
                row.check(names, campaign)

    def give(self, character: Character, rows: list[ConditionRow]) -> None:
        for row in rows:
            conditions.give(character, row.condition())


class StartingCounters(FileList[StartingCounterRow]):
    name, row, most = "starting_counters", StartingCounterRow, limits.COUNTERS

    def export(self, export: Export) -> list[StartingCounterRow]:
        return [row_of(each, self.row) for each in export.campaign.starting_counters.all()]

    def load(self, draft: Draft, rows: FileRows[StartingCounterRow]) -> None:
        names, starting = Names(self.most), []
        for path, row in rows:
            with within(path):
                row.check(names)
            starting.append(StartingCounter(campaign=draft.campaign, **fields_of(row)))
        draft.insert(starting)


class UsedConditions(FileList[UsedConditionRow]):
    name, row = "used_conditions", UsedConditionRow
    most = 2 * limits.USED_CONDITIONS  # the secret ones are counted apart

    def export(self, export: Export) -> Iterator[UsedConditionRow]:
        for used in export.campaign.used_conditions.all():
            yield UsedConditionRow(**asdict(used.condition), is_secret=used.is_secret)

    def load(self, draft: Draft, rows: FileRows[UsedConditionRow]) -> None:
        names = {is_secret: Names(limits.USED_CONDITIONS) for is_secret in (False, True)}
        campaign, used = draft.campaign, []
        for path, row in rows:
            with within(path):
                row.check(names[row.is_secret], campaign)
            terms = msgspec.to_builtins(row.condition().at_rest())
            used.append(UsedCondition(campaign=campaign, terms=terms, is_secret=row.is_secret))
        draft.insert(used)


COUNTERS, CONDITIONS = Counters(), Conditions()
STARTING_COUNTERS, USED_CONDITIONS = StartingCounters(), UsedConditions()
