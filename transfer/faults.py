"""Saying what is wrong with a file, and where."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from rules.limits import Limits
from web.text import tidy

LONGEST_PROBLEM = 300


class Fault(Exception):
    """It gathers its path, such as `characters[2].scores.Agility`, on the way up."""

    def __init__(self, path: str, problem: str) -> None:
        self.path, self.problem = path, problem

    def __str__(self) -> str:
        # Both parts may quote the file.
        path, problem = (tidy(part[:LONGEST_PROBLEM]) for part in (self.path, self.problem))
        return f"{path}: {problem}" if path else problem

    def under(self, parent: str) -> "Fault":
        joint = "" if self.path[:1] in ("", "[") else "."
        return Fault(f"{parent}{joint}{self.path}", self.problem)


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
