import json
from types import SimpleNamespace

import pytest

from tests.transfer.moving import export, imported, sit
from tests.turns.fights import names, now, start, step
from web.refusals import Refused


@pytest.fixture
def mid_fight(table, dice):
    dice.load(5, 9, 2)
    start(table, table.ilse, table.marrow, table.captain, by="skill", pick=table.pick("Stealth"))
    table.gm.do("move-in-order", table.captain, before=table.marrow)
    return table


def test_a_fight_goes_on_after_the_campaign_has_moved(mid_fight):
    file = export(mid_fight.campaign)
    campaign = imported(file)
    assert json.loads(export(campaign))["turn_order"] == json.loads(file)["turn_order"]
    copy = SimpleNamespace(campaign=campaign, gm=sit(campaign, mid_fight.gm.seat.name))
    assert copy.gm.feed() == mid_fight.gm.feed()
    assert (names(copy), now(copy)) == (["Toll Captain", "Marrow", "Ilse"], "Marrow 1")
    step(copy)
    assert now(copy) == "Toll Captain 1"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"round": 0}, "fight.round"),
        ({"turn": "character-9"}, "no character has the id"),
        ({"places": []}, "is not in the order"),
        ({"places": [{"character": "character-2"}] * 2}, "is there twice"),
    ],
)
def test_a_fight_that_play_could_not_make_is_refused(mid_fight, change, cause):
    file = json.loads(export(mid_fight.campaign))
    file["turn_order"][0]["fight"] |= change
    with pytest.raises(Refused, match=cause):
        imported(json.dumps(file).encode())
