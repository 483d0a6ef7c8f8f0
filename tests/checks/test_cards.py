"""What a card tells at a glance."""

import re

from campaigns import feed
from tests.checks.taps import latest, roll


def classes(person):
    article = feed.page(person.campaign, person.seat.viewer).articles[-1]
    return re.search(r'class="([^"]*)"', article)[1].split()


def test_only_an_npcs_card_is_marked_as_one(table, dice):
    dice.always(10)
    roll(table, table.gm, table.captain, "Agility")
    assert "npc-roll" in classes(table.player)
    roll(table, table.gm, table.ilse, "Agility")
    assert "npc-roll" not in classes(table.player)
    table.gm.do("send-line", text="1d20")
    assert "npc-roll" not in classes(table.player)


def test_an_npcs_attack_says_whom_it_hit_and_can_be_found_so(table, dice):
    dice.load(20)
    roll(table, table.gm, table.captain, "attack", ability="Strength", target=table.ilse)
    assert latest(table.player).endswith("21 Hits Ilse")
    assert "21 Hits Ilse" in table.player.sees("history", q="hits ilse")


def test_an_attack_on_someone_off_stage_does_not_name_them(table, dice):
    dice.load(20)
    scout = table.npc("Scout", (10, 10), off_stage=True)
    roll(table, table.gm, table.captain, "attack", ability="Strength", target=scout)
    assert latest(table.player) == "Toll Captain Attack 21 Success"


def test_a_3d6_check_takes_a_note(roll_under, dice):
    dice.always(3)
    roll(roll_under, roll_under.player, roll_under.ilse, "Disguise", note="past the gate")
    assert latest(roll_under.other) == (
        "Ilse Disguise past the gate 3 3 3 13 from Charisma +2 ranks −1 skill "
        "needs under 14 9 Success"
    )


def test_what_a_hidden_3d6_check_needs_is_the_gms(roll_under, dice):
    dice.always(3)
    roll(roll_under, roll_under.gm, roll_under.ilse, "Disguise", difficulty=-3, hidden=1)
    assert "needs under 11" in latest(roll_under.gm)
    assert "under" not in latest(roll_under.player)


def test_only_routine_notices_may_be_gathered(table, dice):
    dice.always(10)
    roll(table, table.player, table.ilse, "Agility")
    table.gm.do("void", table.last_roll())
    feed.tell(table.campaign, table.player.seat.pk, "The GM declined.")
    table.join("Cy")
    articles = feed.page(table.campaign, table.player.seat.viewer).articles[-4:]
    assert ["data-routine" in article for article in articles] == [False, False, False, True]
