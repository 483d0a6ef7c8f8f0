"""The scripts in bin/, on a copy that has a .venv of its own and a stand-in for Checkroom."""

import runpy
import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.processes import ROOT, run
from tests.services import program

for_pytest = runpy.run_path(str(ROOT / "bin/launcher/launch.py"))["for_pytest"]

MAIN = "import os, sys, dice; print(dice.FACES, os.getcwd(), sys.argv[1:]); sys.exit(3)"


def publish(folder, faces):
    """A wheel of that version, and a pin for it as Windows would save it."""
    with ZipFile(folder / f"dice-{faces}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("dice.py", f"FACES = {faces}")
        about = f"dice-{faces}.dist-info"
        wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: dice\nVersion: {faces}")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{about}/RECORD", "")
    (folder / "requirements-serving.txt").write_bytes(f"# Pins\r\ndice=={faces}\r\n".encode())


@pytest.fixture
def copy(tmp_path):
    program("sh")
    folder = tmp_path / "checkroom-main (1)"
    shutil.copytree(ROOT / "bin", folder / "bin")
    (folder / "config.py").write_text(MAIN)
    return folder


def start(copy, *arguments, path=None):
    return run(
        *arguments,
        command=[copy / "bin/start"],
        cwd=copy.parent,
        PATH=path or f"{Path(sys.executable).parent}:{Path(program('dirname')).parent}",
        PIP_NO_INDEX=1,
        PIP_FIND_LINKS=copy.as_uri(),
    )


def test_it_sets_up_once_and_again_after_a_failure_or_a_new_pin(copy):
    (copy / ".venv/bin").mkdir(parents=True)
    (copy / ".venv/pyvenv.cfg").touch()
    (copy / ".venv/bin/python3").symlink_to(copy / "a Python that was uninstalled")
    (copy / ".venv/bin/python").symlink_to("python3")
    (copy / "requirements-serving.txt").write_text("dice==6\n")
    failed = start(copy)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Setting up failed" in failed.stderr
    assert "Traceback" not in failed.stderr

    publish(copy, 6)
    assert start(copy).stdout.startswith("6 ")
    again = start(copy, "import", "my table.json")
    assert (again.returncode, again.stderr) == (3, "")
    assert again.stdout == f"6 {copy.parent} ['import', 'my table.json']\n"

    publish(copy, 20)
    assert start(copy).stdout.startswith("20 ")


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_venv_that_is_something_else_is_left_as_it_was(copy, is_linked):
    """Such as conda's on Windows, or a link to another project's."""
    theirs = copy / ("../theirs" if is_linked else ".venv")
    theirs.mkdir()
    kept = theirs / ("pyvenv.cfg" if is_linked else "requirements.txt")
    kept.write_text("mine")
    if is_linked:
        (copy / ".venv").symlink_to(theirs)
    publish(copy, 6)
    refused = start(copy)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Move it away" in refused.stderr
    assert [(file, file.read_text()) for file in theirs.iterdir()] == [(kept, "mine")]


def test_with_no_python_it_says_how_to_get_one(copy):
    (copy / "dirname").symlink_to(program("dirname"))
    finished = start(copy, path=copy)
    assert finished.returncode == 1
    assert "python.org/downloads" in finished.stderr


@pytest.mark.parametrize(
    ("typed", "processes"),
    [
        ("", "auto"),
        ("--quick", "auto"),
        ("tests", "auto"),
        ("-k rules -x", "auto"),
        ("--ignore tests/browser", "auto"),
        ("-n 3", "3"),
        ("tests/rules", "0"),
        ("--ignore=tests/browser tests/rules", "0"),
        ("-x tests/rules/test_dice.py::test_one", "0"),
        ("-n auto tests/rules", "auto"),
    ],
)
def test_the_tests_use_every_core_unless_told_otherwise_or_named(typed, processes):
    backwards = for_pytest(*typed.split())[::-1]
    assert backwards[backwards.index("-n") - 1] == processes


def test_each_script_has_the_line_ends_that_its_shell_needs():
    for script in filter(Path.is_file, (ROOT / "bin").rglob("*")):
        if script.suffix in ("", ".cmd"):
            ends = {line.endswith(b"\r\n") for line in script.read_bytes().splitlines(True)}
            assert ends == {script.suffix == ".cmd"}, script
