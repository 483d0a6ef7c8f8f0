"""A class's name says which one it is, wherever a reader meets it."""

import re
import tomllib
from collections import Counter

from tests.processes import ROOT

# One thing of a game, as each game's rules have it or as it is stored; and Django's commands.
RELATED = {"Check", "HouseRules", "Side", "Skill", "Command"}


def test_no_two_unrelated_classes_share_a_name():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    names = Counter(
        name
        for package in project["tool"]["importlinter"]["root_packages"]
        for file in (ROOT / package).rglob("*.py")
        if "migrations" not in file.parts
        for name in re.findall(r"^class (\w+)", file.read_text(), re.MULTILINE)
    )
    assert {name for name, count in names.items() if count > 1} == RELATED
