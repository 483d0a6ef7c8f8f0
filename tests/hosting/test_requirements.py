"""The pinned files agree with each other and with pyproject.toml."""

import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.processes import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
SERVING, WORKERS = "requirements-serving.txt", "requirements-workers.txt"


def pins(*files):
    lines = (line for file in files for line in (ROOT / file).read_text().splitlines())
    return {line for line in lines if not line.startswith("#")}


def needed(requirements, extras=("",)):
    """The names of these, and of all that they bring with them."""
    for one in map(Requirement, requirements):
        if not one.marker or any(one.marker.evaluate({"extra": extra}) for extra in extras):
            yield canonicalize_name(one.name)
            yield from needed(metadata.requires(one.name) or [], ("", *one.extras))


def test_the_server_runs_on_the_versions_that_are_tested():
    assert pins(SERVING, WORKERS) <= pins("requirements.txt")


@pytest.mark.parametrize(
    ("files", "extra"),
    [([SERVING], []), ([SERVING, WORKERS], PROJECT["optional-dependencies"]["workers"])],
)
def test_all_that_serving_needs_is_pinned_and_nothing_else(files, extra):
    here = [
        pin for pin in map(Requirement, pins(*files)) if not pin.marker or pin.marker.evaluate()
    ]
    pinned = {canonicalize_name(pin.name) for pin in here}
    # Newer Pythons do without this one.
    assert pinned == {*needed([*PROJECT["dependencies"], *extra]), "typing-extensions"}
