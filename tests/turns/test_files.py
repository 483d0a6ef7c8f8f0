import json
from types import SimpleNamespace

import pytest

from tests.transfer.moving import export, imported, sit
from tests.turns.fights import acting, guards, names, now, start, step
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
        ({"places": [{"character": "character-2", "shares": True}]}, "no place before it"),
    ],
)
def test_a_fight_that_play_could_not_make_is_refused(mid_fight, change, cause):
    file = json.loads(export(mid_fight.campaign))
    file["turn_order"][0]["fight"] |= change
    with pytest.raises(Refused, match=cause):
        imported(json.dumps(file).encode())


def test_a_shared_turn_goes_on_and_is_rolled_again_after_the_campaign_has_moved(either, dice):
    dice.load(1, 6)
    terms = {"by": "formula", "formula": "1d6", "together": "likes", "each_round": "on"}
    start(either, either.ilse, *guards(either), **terms)
    step(either)
    file = export(either.campaign)
    campaign = imported(file)
    assert json.loads(export(campaign))["turn_order"] == json.loads(file)["turn_order"]
    copy = SimpleNamespace(campaign=campaign, gm=sit(campaign, either.gm.seat.name))
    assert acting(copy) == ["Guard 2", "Guard 3"]
    dice.load(5, 2)
    for _ in range(3):
        step(copy)
    assert now(copy) == "Ilse 2"
