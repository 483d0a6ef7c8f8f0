"""Stored values name characters and skills by key, and a file by its own ids. These swap them."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from checks.attempts import Attempt
from checks.cards import Who
from checks.records import AnyRecord, CheckRecord, ContestRecord

A = TypeVar("A", bound=Attempt)
Rename = Callable[[str, str], str]
"""Given a name and the path of the field that holds it, returns the other name."""


def rename_who(who: Who, character: Rename, path: str = "who") -> Who:
    return replace(who, key=character(who.key, f"{path}.key")) if who.key else who


def rename_record(record: AnyRecord, character: Rename) -> AnyRecord:
    def roller(holder: Any, path: str) -> Any:
        return replace(holder, who=rename_who(holder.who, character, f"{path}who"))

    if isinstance(record, CheckRecord):
        terms = (roller(each, f"terms[{at}].") for at, each in enumerate(record.terms))
        return replace(record, terms=tuple(terms))
    if isinstance(record, ContestRecord):
        sides = (
            (roller(first, f"terms[{at}][0]."), roller(second, f"terms[{at}][1]."))
            for at, (first, second) in enumerate(record.terms)
        )
        return replace(record, terms=tuple(sides))
    return replace(record, who=rename_who(record.who, character))


def rename_attempt(attempt: A, character: Rename, skill: Rename) -> A:
    return replace(
        attempt,
        target=attempt.target and character(attempt.target, "target"),
        skill=attempt.skill and skill(attempt.skill, "skill"),
    )
