import io

import pytest

from tests.checks.taps import fresh, latest, rewrite
from tests.refusals import errors, refusal, status
from transfer.character_files import read_character_file


@pytest.fixture
def longsword(table):
    table.player.do("saved-rolls", table.ilse, text=" Longsword :  1d8+3 ")


def test_a_saved_roll_is_a_button(table, dice, longsword):
    assert "Longsword 1d8+3" in table.player.sees()
    dice.load(5)
    table.player.do("roll-saved", table.ilse, name="Longsword")
    assert latest(table.other) == "Ilse Longsword 5 1d8 + 3 8"


def test_its_name_works_after_a_command(table, dice, longsword):
    dice.load(5)
    table.player.do("send-line", text="/gmr longsword", character=table.ilse)
    assert latest(table.player) == "Ilse Longsword private 5 1d8 + 3 8"


def test_the_table_sees_when_the_gm_rolls_it_for_the_player(table, dice, longsword):
    dice.load(5, 6)
    table.gm.do("roll-saved", table.ilse, name="Longsword")
    assert "rolled by the GM" in latest(table.other)
    table.gm.do("send-line", text="/gmr Longsword", character=table.ilse)
    assert latest(table.player).endswith("private 6 1d8 + 3 9")


def test_players_get_only_the_total_of_an_npcs(table, dice):
    table.gm.do("saved-rolls", table.captain, text="Halberd: 1d10+4")
    dice.load(5)
    table.gm.do("roll-saved", table.captain, name="Halberd")
    assert latest(table.player) == "Toll Captain Halberd 9"


def test_the_same_name_replaces_it_even_at_the_limit(table, longsword, monkeypatch):
    monkeypatch.setattr("campaigns.limits.SAVED_ROLLS", 1)
    table.player.do("saved-rolls", table.ilse, text="LONGSWORD: 1d10+3")
    assert fresh(table.ilse).saved_rolls == {"LONGSWORD": "1d10+3"}
    assert "at most 1" in refusal(table.player, "saved-rolls", table.ilse, text="Bow: 1d6")


@pytest.mark.parametrize("tap", ["roll-saved", "forget-roll"])
def test_a_forgotten_roll_says_so(table, longsword, tap):
    table.player.do("forget-roll", table.ilse, name="Longsword")
    assert "no longer has" in refusal(table.player, tap, table.ilse, name="Longsword")


@pytest.mark.parametrize(
    "text",
    [
        "1d8+3",
        ": 1d8",
        "Axe:",
        "Axe: 1d8+",
        "Axe: 4d6 drop lowest",
        "Axe: +d20",
        "d6: 1d8",
        "x" * 61 + ":d6",
    ],
)
def test_a_bad_one_is_not_saved(table, text):
    assert list(errors(table.player, "saved-rolls", table.ilse, text=text)) == ["text"]


@pytest.mark.parametrize("tap", ["saved-rolls", "roll-saved", "forget-roll"])
def test_they_are_only_their_own_players(table, longsword, tap):
    assert status(table.other, tap, table.ilse, name="Longsword", text="Axe: d6") == 403


def test_a_saved_roll_takes_the_privacy_of_the_roll_form(table, dice):
    table.player.do("saved-rolls", table.ilse, text="Dagger: 1d4")
    dice.load(3)
    table.player.do("roll-saved", table.ilse, name="Dagger", audience="private")
    assert "Dagger" in latest(table.player)
    assert "Dagger" not in latest(table.other)


def test_it_is_kept_in_the_usual_spelling(table):
    table.player.do("saved-rolls", table.ilse, text="Axt: 1W8➕3")
    assert fresh(table.ilse).saved_rolls == {"Axt": "1d8+3"}


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [("4d6 drop lowest", (4, 5, 6, 6), 21), ("-d20", (7,), -7), ("3#1d20", (), 3)],
)
def test_one_stored_by_an_earlier_release_keeps_its_meaning(table, dice, formula, faces, total):
    rewrite(table.ilse, saved_rolls={"Old": formula})
    file = io.BytesIO(table.player.page("export-character", table.ilse).getvalue())
    assert read_character_file(file, table.campaign).saved_rolls == {"Old": formula}
    dice.load(*faces)
    table.player.do("roll-saved", table.ilse, name="Old")
    assert table.last_entry().record["total"] == total
