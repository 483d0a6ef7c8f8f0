"""Counters and conditions travel with a campaign and with a character."""

import json

import pytest

from characters.actions.conditions import used_before
from tests import tables
from tests.characters.counting import change
from tests.checks.taps import fresh, roll
from tests.transfer.moving import export, imported, upload
from web.refusals import Refused


@pytest.fixture
def table(table, dice):
    gm, ilse = table.gm, table.ilse
    gm.do("starting-counters", name="HP", maximum=9, for_all="on")
    change(gm, ilse, "0")
    for name, value in (("AC", -2), ("Gold", 0), ("THAC0", "")):
        gm.do("starting-counters", name=name, kind="number", value=value, for_all="on")
    gm.do("add-condition", ilse, name="Shaken", modifier=-2, lasts="turns", turns=2)
    gm.do("add-condition", table.npc("Lurker", off_stage=True), name="Unseen")
    dice.load(12)
    roll(table, table.player, ilse, "Agility")
    return table


def test_a_campaign_keeps_them_and_which_conditions_are_secret(table):
    copy = imported(export(table.campaign))
    before, after = fresh(table.ilse), copy.characters.get(name="Ilse")
    assert (after.counters, after.conditions) == (before.counters, before.conditions)
    assert [(each.name, each.counter.stated) for each in copy.starting_counters.all()] == [
        ("HP", 9),
        ("AC", -2),
        ("Gold", 0),
        ("THAC0", None),
    ]
    assert [each.name for each in used_before(copy, for_gm=True)] == ["Shaken", "Unseen"]
    assert [each.name for each in used_before(copy, for_gm=False)] == ["Shaken"]
    assert "Shaken" in copy.entries.latest("pk").facts["results"][0]["sum"]


def test_a_character_brings_its_own_to_another_table(table):
    file = table.player.page("export-character", table.ilse).getvalue()
    elsewhere = tables.Table("d20", "Saltmarsh")
    elsewhere.gm.do("starting-counters", name="Luck", maximum=3)
    elsewhere.gm.do("import-character", file=upload(file))
    before, after = fresh(table.ilse), elsewhere.campaign.characters.get()
    assert (after.counters, after.conditions) == (before.counters, before.conditions)


@pytest.mark.parametrize(
    ("name", "rows", "fault"),
    [
        ("counters", [{"name": "HP", "value": 5, "maximum": 4}], r"counters\[0\].value"),
        ("counters", [{"name": "AC", "is_number": True, "maximum": 4}], "a number has none"),
        ("counters", [{"name": "HP"}, {"name": "hp"}], "is there twice"),
        ("counters", [{"name": f"Jar {n}"} for n in range(17)], "limit of 16"),
        ("conditions", [{"name": "Odd", "modifier": 21}], r"conditions\[0\].modifier"),
        ("conditions", [{"name": "Odd", "once": True, "turns": 1}], r"conditions\[0\].once"),
        ("conditions", [{"name": "Odd", "under_way": True}], "needs turns"),
    ],
)
def test_what_play_could_not_have_made_is_refused(table, name, rows, fault):
    content = json.loads(export(table.campaign))
    content["characters"][0][name] = rows
    with pytest.raises(Refused, match=fault):
        imported(json.dumps(content).encode())
