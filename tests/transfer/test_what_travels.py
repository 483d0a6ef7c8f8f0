"""Small things that a table would miss after a move."""

import json
from pathlib import Path

import pytest

from checks.moves.move import moves_of
from tests.characters.counting import change
from tests.checks.moves.fights import give_hp, hp, press
from tests.tables import Table
from tests.transfer.moving import edited, export, imported, lost, sit, upload
from web.refusals import Refused

FIREBALL = (Path(__file__).parent / "version_2" / "fireball.campaign.json").read_bytes()


def test_a_fireball_on_ten_archers_from_version_2_imports_and_can_be_undone(db):
    campaign = imported(FIREBALL)
    assert lost(json.loads(FIREBALL), json.loads(export(campaign))) == []
    archers = campaign.characters.filter(name__startswith="Skeleton Archer")
    gm = sit(campaign, campaign.seats.get(is_gm=True).name)
    assert len(archers) == 10
    assert max(hp(*archers)) < archers[0].counters[0].maximum
    press(gm, campaign.entries.get(kind="applied").amends, "undo-apply")
    assert hp(*archers) == [each.counters[0].maximum for each in archers]


def test_a_private_roller_stays_private(table):
    table.player.do("choose-audience", roller=table.ilse, audience="private")
    table.gm.do("choose-audience", roller="one-off", audience="secret")
    copy = imported(export(table.campaign))
    ilse, ana = copy.characters.get(name="Ilse"), copy.seats.get(name="Ana")
    assert (ana.audience_of(ilse.key), ana.playing) == ("private", ilse.key)
    assert copy.seats.get(name="GM").audience_of("one-off") == "secret"


def test_an_unseen_whisper_still_waits_and_only_a_private_entry_can(table):
    table.gm.do("send-line", text="/w Ben Your purse feels light")
    content = export(table.campaign)
    copy = imported(content)
    assert ["1 waiting" in sit(copy, name).sees() for name in ("Ana", "Ben")] == [False, True]
    with pytest.raises(Refused, match="entry 1 is not private"):
        imported(edited(content, "seat_choices[1].unseen_whispers", [1]))


@pytest.mark.parametrize("effect", ["", "1d6"])
def test_a_move_whose_discipline_was_removed_is_kept_in_both_files(table, effect):
    terms = {"modifier": 2, "modifier_label": "picks", "effect": effect}
    table.player.do("new-move", table.ilse, name="Pick", pick=table.pick("Athletics"), **terms)
    table.gm.do("remove-skill", table.skill("Athletics"))
    content = export(table.campaign)
    copy = imported(content)
    assert export(copy) == content
    elsewhere = Table("d20", "Saltmarsh")
    file = table.player.page("export-character", table.ilse).getvalue()
    elsewhere.gm.do("import-character", file=upload(file))
    for campaign in (copy, elsewhere.campaign):
        gm, ilse = sit(campaign, "GM"), campaign.characters.get(name="Ilse")
        [move] = moves_of(ilse)
        assert (move.check["modifier"], bool(move.effect)) == (2, bool(effect))
        assert "its discipline was removed" in gm.sees("moves", ilse)
        gm.refused("roll-move", ilse, move=move)


def test_a_counter_that_was_set_since_is_not_moved_back_after_a_move(table, dice):
    give_hp(table, table.ilse, 10)
    dice.load(4)
    table.gm.do("send-line", text="1d6")
    table.gm.do("apply", table.last_roll(), marks=[f"{table.ilse.key}.0"])
    change(table.gm, table.ilse, "3")
    copy = imported(export(table.campaign))
    sit(copy, "GM").do("void", copy.entries.get(kind="dice"))
    assert hp(copy.characters.get(name="Ilse")) == [3]
