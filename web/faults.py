"""Saying what is wrong with a file, and where."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from rules.limits import Limits
from web.text import NAME_LENGTH, tidy

LONGEST_PROBLEM = 300
PATH = re.compile(r"(?P<part>[^.[]*)(?:\[(?P<row>\d+)\])?(?P<rest>.*)")
PLACE = re.compile(r"\[\d+\]")
LACKS_A_SUBJECT = re.compile(r"(is|are|has|holds|must|needs|names|reads|would)\b")


class Fault(Exception):
    """It gathers its path, such as `characters[2].scores.Agility`, on the way up."""

    def __init__(self, path: str, problem: str) -> None:
        self.path, self.problem = path, problem

    def __str__(self) -> str:
        # Both parts may quote the file.
        path, problem = (tidy(part[:LONGEST_PROBLEM]) for part in (self.path, self.problem))
        if path:
            return _in_words(path, problem)
        return f"The file {problem}" if LACKS_A_SUBJECT.match(problem) else problem

    def under(self, parent: str) -> "Fault":
        joint = "" if self.path[:1] in ("", "[") else "."
        return Fault(f"{parent}{joint}{self.path}", self.problem)


def _in_words(path: str, problem: str) -> str:
    """Words first, for whoever brought the file. The path comes last, for whoever mends it."""
    found = PATH.fullmatch(path)
    assert found
    where = f"its {found['part']}".replace("_", " ")
    if found["row"]:
        where = f"row {int(found['row']) + 1:,} of {where}"
    if LACKS_A_SUBJECT.match(problem):
        field = PLACE.sub("", found["rest"]).rpartition(".")[2].replace("_", " ")
        problem = f"“{field}” {problem}" if field else f"it {problem}"
    return f"The file has a fault in {where}: {problem} The field is {path}."


@contextmanager
def within(path: str) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise fault.under(path) from None


def require(condition: object, path: str, problem: str) -> None:
    if not condition:
        raise Fault(path, problem)


def require_within(limits: Limits, number: object, path: str) -> None:
    low, high = limits
    if type(number) is not int or not low <= number <= high:
        wanted = str(low) if low == high else f"a whole number from {low} to {high}"
        found = "a list" if isinstance(number, list | dict) else json.dumps(number)
        raise Fault(path, f"must be {wanted}, not {found}.")


def require_among(choices: Collection[str], choice: str, path: str) -> None:
    if choice not in choices:
        listed = ", ".join(f"“{each}”" for each in choices if each)
        wanted = f"one of {listed}" if listed else "left out in this system"
        raise Fault(path, f"must be {wanted}, not “{choice}”.")


def chosen_among(choices: Collection[str], chosen: list[str], path: str) -> list[str]:
    """Each once, in the usual order."""
    for place, choice in enumerate(chosen):
        require_among(choices, choice, f"{path}[{place}]")
    return [choice for choice in choices if choice in chosen]


def clean_name(typed: str, path: str = "name") -> str:
    name = tidy(typed)
    require(name, path, "must not be blank.")
    # Normalising can lengthen a name.
    require(len(name) <= NAME_LENGTH, path, f"is over {NAME_LENGTH} characters.")
    return name


class Names:
    """Names that must differ, as they must when they are typed."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._taken: set[str] = set()

    def take(self, name: str, path: str = "name") -> None:
        require(name.casefold() not in self._taken, path, f"“{name}” is there twice.")
        require(len(self._taken) < self.most, "", f"is past the limit of {self.most}.")
        self._taken.add(name.casefold())
