"""A template looks up a dictionary's keys before its methods."""

from tests.checks.taps import rewrite


def test_a_move_may_be_called_items(table):
    table.player.do("new-move", table.ilse, name="items", effect="1d6")
    assert "items 1d6" in table.player.sees()
    assert "items 1d6" in table.player.sees("moves", table.ilse)


def test_a_discipline_may_be_called_items(table):
    table.gm.do("new-skill", name="items", ability="Agility", aim="U")
    rewrite(table.ilse, training={table.skill("items").key: 1})
    assert "items 13" in table.gm.sees()
