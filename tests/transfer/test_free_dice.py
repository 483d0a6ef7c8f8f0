import json

import pytest

from tests.history.play import say
from tests.transfer.moving import D20, edited, export, imported
from web.refusals import Refused

pytestmark = pytest.mark.django_db

D8 = {"sides": 8, "face": 8}


@pytest.mark.parametrize(
    ("field", "value", "said"),
    [
        ("total", 999, r"these dice come to 11, not 999.*roll\.total"),
        ("dice", [], "“dice” are not those"),
        ("dice", [D8, D8], "“dice” are not those"),
        ("formula", "1d10 + 3", "“dice” are not those"),
    ],
)
def test_dice_that_do_not_fit_their_formula_are_refused(field, value, said):
    with pytest.raises(Refused, match=said):
        imported(edited(D20, f"entries[31].roll.{field}", value))


@pytest.mark.parametrize(
    "typed",
    ["4d6kh3", "3d6!", "2d6ro1", "4dF-1", "d20+2 adv", "-(d6[fire]+d%)*3/2", "+".join(["d6"] * 60)],
)
def test_whatever_was_really_rolled_comes_back(table, dice, typed):
    dice.load(*([1, 6, 2, 3] if "!" in typed else [1, 3, 2, 3] * 15))
    say(table.player, f"/r {typed}")
    sent = export(table.campaign)
    assert json.loads(sent)["entries"][-1]["roll"]["dice"]
    assert export(imported(sent)) == sent
