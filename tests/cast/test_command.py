"""`checkroom cast`."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.cast.bringing import ROSTER, npcs
from tests.cast.workbooks import ods
from tests.hosting.folders import Folder


@pytest.fixture
def run(table, tmp_path, monkeypatch):
    monkeypatch.setattr("hosting.upgrading.bring_up_to_date", lambda: None)

    def run(text, *options):
        (tmp_path / "cast.csv").write_text(text)
        said = StringIO()
        words = ("the toll bridge", tmp_path / "cast.csv", *options)
        call_command("cast", *words, stdout=said, stderr=said)
        return said.getvalue().splitlines()

    return run


def test_bad_rows_can_be_skipped(table, run):
    assert run(ROSTER, "--skip-bad-rows") == [
        "Read DEX as Agility.",
        "Left out: Alignment.",
        "Row 5 (Troll), STR: +4 is a modifier, not a score.",
        "New scenes: Bridge, Ferry.",
        "Added 3 NPCs, updated 1. Skipped 1.",
    ]
    assert list(npcs(table)) == ["Toll Captain", "Guard", "Guard 2", "Ferryman"]


@pytest.mark.parametrize("text", ["Who,Kraft\nImp,3", "Who,STR,DEX\nImp,3,4"])
def test_with_no_preview_the_names_are_not_guessed(run, text):
    with pytest.raises(CommandError, match="Row 1 has no column headed Name"):
        run(text, "--skip-bad-rows")


def test_scores_that_look_like_modifiers_need_a_word_from_the_host(table, run):
    with pytest.raises(CommandError, match="If they are scores, add --low-scores"):
        run("Name,STR\nRat,2")
    assert run("Name,STR,Skills\nRat,2,Gnawing", "--low-scores") == [
        "Left out, as there is no such discipline: Gnawing.",
        "Added 1 NPC.",
    ]


def test_an_archive_takes_no_cast(table, run):
    table.gm.do("archive")
    with pytest.raises(CommandError, match="archived"):
        run("Imp")


def test_as_a_real_process_a_marked_row_saves_nothing_and_exits_with_1(tmp_path):
    folder, file = Folder(tmp_path / "data").play_in(), tmp_path / "cast.ods"
    file.write_bytes(ods([["Name", "Agility"], ["Тень", 12], ["Troll", 26]]))
    said = folder.refused("cast", "The Inner Gate", file)
    assert "Row 3 (Troll), Agility: 26 is not from 1 to 25." in said
    done = folder.do("cast", "The Inner Gate", file, "--skip-bad-rows", PYTHONIOENCODING="ascii")
    assert "Added 1 NPC. Skipped 1." in done.stdout
