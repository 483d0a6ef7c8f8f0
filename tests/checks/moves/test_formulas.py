import io

import pytest

from checks.moves.move import Move, moves_of
from tests.checks.taps import fresh, latest, rewrite
from transfer.character_files import read_character_file


@pytest.fixture
def longsword(table):
    table.player.do("new-move", table.ilse, name="Longsword", effect="1d8+3")


def test_it_is_a_button(table, dice, longsword):
    assert "Longsword 1d8+3" in table.player.sees()
    dice.load(5)
    table.player.do("roll-move", table.ilse, move=Move(name="Longsword"))
    assert latest(table.other) == "Ilse Longsword 5 1d8 + 3 8"


def test_one_that_heals_says_so(table, dice):
    table.player.do("new-move", table.ilse, name="Mend", effect="1d4", does="heals")
    dice.load(2)
    table.player.do("roll-move", table.ilse, move=Move(name="Mend"))
    assert latest(table.other).startswith("Ilse Mend healing")


def test_its_name_works_after_a_command(table, dice, longsword):
    dice.load(5)
    table.player.do("send-line", text="/gmr longsword", character=table.ilse)
    assert latest(table.player) == "Ilse Longsword private 5 1d8 + 3 8"


def test_the_table_sees_when_the_gm_rolls_it_for_the_player(table, dice, longsword):
    dice.load(5, 6)
    table.gm.do("roll-move", table.ilse, move=Move(name="Longsword"))
    assert "rolled by the GM" in latest(table.other)
    table.gm.do("send-line", text="/gmr Longsword", character=table.ilse)
    assert latest(table.player).endswith("private 6 1d8 + 3 9")


def test_players_get_only_the_total_of_an_npcs(table, dice):
    table.gm.do("new-move", table.captain, name="Halberd", effect="1d10+4")
    dice.load(5)
    table.gm.do("roll-move", table.captain, move=Move(name="Halberd"))
    assert latest(table.player) == "Toll Captain Halberd 9"


def test_it_takes_the_privacy_of_the_roll_form(table, dice):
    table.player.do("new-move", table.ilse, name="Dagger", effect="1d4")
    dice.load(3)
    table.player.do("roll-move", table.ilse, move=Move(name="Dagger"), audience="private")
    assert "Dagger" in latest(table.player)
    assert "Dagger" not in latest(table.other)


def test_it_is_kept_in_the_usual_spelling(table):
    table.player.do("new-move", table.ilse, name="Axt", effect="1W8➕3")
    assert moves_of(fresh(table.ilse))[0].effect.formula == "1d8+3"


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [("4d6 drop lowest", (4, 5, 6, 6), 21), ("-d20", (7,), -7), ("3#1d20", (), 3)],
)
def test_one_stored_by_an_earlier_release_keeps_its_meaning(table, dice, formula, faces, total):
    rewrite(table.ilse, stored_moves=[{"name": "Old", "effect": {"formula": formula}}])
    file = io.BytesIO(table.player.page("export-character", table.ilse).getvalue())
    assert read_character_file(file, table.campaign).moves[0].effect.formula == formula
    dice.load(*faces)
    table.player.do("roll-move", table.ilse, move=Move(name="Old"))
    assert table.last_entry().record["total"] == total
