"""How `checkroom` reads its command line."""

import pytest

from tests.processes import run


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["--help"], ["host-link", "restore", "while Checkroom is stopped", "--lan"]),
        (["export", "-h"], ["checkroom export", "- for standard output", "--data-dir"]),
    ],
)
def test_help_shows_only_our_own_options_and_makes_no_folder(tmp_path, words, shown):
    ran = run(*words, CHECKROOM_DATA_DIR=tmp_path / "data")
    assert ran.returncode == 0
    assert [text for text in shown if text not in ran.stdout] == []
    assert "--pythonpath" not in ran.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("word", ["bakup", "flush", "--prot"])
def test_an_unknown_word_is_named_and_nothing_is_started(tmp_path, word):
    ran = run(word, CHECKROOM_DATA_DIR=tmp_path / "data")
    assert ran.returncode == 1
    assert f"no command or option {word}" in ran.stderr
    assert list(tmp_path.iterdir()) == []


def test_an_option_may_stand_before_or_after_the_command(tmp_path):
    for words in (["--data-dir", tmp_path, "backup"], ["backup", "x", f"--data-dir={tmp_path}"]):
        assert f"no database in {tmp_path}" in run(*words, CHECKROOM_DATA_DIR=tmp_path / "x").stderr


def test_a_missing_operand_is_named(data_dir):
    assert "required: file" in run("import", "--data-dir", data_dir).stderr
