"""What a formula reads from an NPC's sheet, and a goal that the GM hides, are the GM's."""

import pytest

from tests import tables
from tests.checks.moves.fights import LONGSWORD, aim, give_numbers
from tests.secrets.moves import called
from tests.secrets.twins import Twins

pytestmark = pytest.mark.walk


def asked(table, *targets):
    """As chat, so that the witness gets what the panel was told."""
    said = table.player.get("preview", table.ilse, **aim("Longsword", *targets)).text
    table.player.do("send-line", text=said, as_chat="on")


def arm(table):
    give_numbers(table, table.ilse, THAC0=18, AC=5)
    table.player.do("new-move", table.ilse, name="Longsword", **LONGSWORD)


def test_a_targets_armour_class(db, dice):
    def script(table, armour):
        arm(table)
        give_numbers(table, table.captain, AC=armour)
        give_numbers(table, orc := table.npc("Orc"), AC=4)
        yield
        for targets in ([table.captain], [table.captain, orc]):
            asked(table, *targets)
            dice.load(*[19] * len(targets), 3)
            yield table.player.do("roll", table.ilse, **aim("Longsword", *targets))
        yield table.gm.do("correct", table.last_roll(), version=1, goal=armour, added=0)
        yield table.gm.do("void", table.last_roll())

    Twins(script, (4, 5), make_table=tables.roll_under_table).assert_kept()


def test_whether_a_target_has_the_number_until_it_is_rolled_at(db, dice):
    def script(table, numbers):
        arm(table)
        yield
        give_numbers(table, table.captain, **numbers)
        yield asked(table, table.captain)

    Twins(script, ({"AC": 4}, {})).assert_kept()


def test_an_npcs_own_formulas_and_a_hidden_call(db, dice):
    def script(table, secret):
        name, value = secret
        arm(table)
        give_numbers(table, table.captain, **{name: value})
        blow = {"roll": f"1d20 + @{name}", "goal": f"@{name} + @target.AC", "effect": "1d4"}
        table.gm.do("new-move", table.captain, name="Pike", **LONGSWORD | blow)
        dice.load(15 - value, 2)
        yield table.gm.do("roll", table.captain, **aim("Pike", table.ilse))
        for line in (f"1d20 + @{name} >= @{name}", f"2x 1d20 + @{name}"):
            dice.always(15 - value)
            yield table.gm.do("send-line", text=line, character=table.captain)
        call = {"pick": "formula", "formula": f"1d20 >= @AC + {value}", "hidden": "on"}
        yield table.gm.do("call-roll", characters=[table.ilse.key], **call)
        dice.load(19)
        yield table.player.do("answer-call", called(table.ilse))

    Twins(script, (("Fury", 2), ("Venom", 3))).assert_kept()
