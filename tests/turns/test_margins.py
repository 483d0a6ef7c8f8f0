"""In 3d6, a check orders by how far the dice are under the target."""

from characters import conditions
from rules.conditions import Condition
from tests.transfer.moving import export, imported
from tests.turns.fights import fresh, names, start


def totals(table):
    return [each["total"] for each in table.last_roll().record["placings"]]


def test_the_widest_margin_goes_first(roll_under, dice):
    table = roll_under
    dice.load(4, 4, 4, 4, 4, 4, 6, 6, 5)  # under 14, 12 and 12
    start(table, table.ilse, table.marrow, table.captain, by="ability:Dexterity")
    assert (names(table), totals(table)) == (["Ilse", "Marrow", "Toll Captain"], [2, 0, -5])
    assert "Toll Captain 6 6 5 over 12 -5" in table.gm.feed()[-1]
    assert "Ilse 4 4 4 under 14 2 Marrow 4 4 4 at 12 0 Toll Captain -5" in table.player.feed()[-1]
    arrived = imported(export(table.campaign)).entries.get(kind="order")
    assert [each["total"] for each in arrived.facts["results"]] == [2, 0, -5]


def test_ranks_and_a_condition_count(roll_under, dice):
    table = roll_under
    conditions.give(table.marrow, Condition("Inspired", modifier=4, once=True))
    dice.always(3)
    start(table, table.ilse, table.marrow, by="skill", pick=table.pick("Disguise"))
    assert (names(table), totals(table)) == (["Marrow", "Ilse"], [6, 5])
    assert fresh(table.marrow).conditions == ()
