import re

import pytest

from campaigns.systems import SYSTEMS
from tests.tables import text_of


def play_with(table, *house_rules):
    table.campaign.house_rules = house_rules
    table.campaign.save(update_fields=["house_rules"])


def test_the_d20_tables_hold_the_known_answers(table):
    page = table.player.sees("rules")
    assert "8 −1 22 9 +0 21 10 +0 20" in page
    assert "1–4 +2 2 2 5–8 +4 4 3 9–12 +6 6 4 13–16 +8 8 5 17 and up +9 9 6" in page
    assert "at levels 5, 9, 13, 17, and at every odd level from 21" in page
    assert "Illusion Wisdom" in page
    assert "that takes a score of 16" in page
    assert "no house rules" in page


def test_the_d20_charts_follow_score_dc_advantage_and_sd(table):
    page = table.player.sees("rules")
    assert "13 35% 25%" in page
    assert "17 35% 58% 12%" in page
    assert "0 35% 48% 1 35% 52% 2 35% 57% 3 30% 57%" in page
    assert "4 25% 66% 5 20% 66%" in table.player.sees("rules", score=13, level=5)


def test_house_rules_change_the_words_the_tables_and_the_charts(table):
    play_with(table, *SYSTEMS["d20"].house_rules)
    page = table.player.sees("rules")
    assert all(rule in page for rule in SYSTEMS["d20"].house_rules.values())
    assert "9 −1 21" in page
    assert "A natural 20 succeeds" in page
    assert "2 35% 57% 45%" in page
    assert "The fee counts" not in page


def test_the_3d6_page_holds_the_known_answers(roll_under):
    page = roll_under.player.sees("rules", score=13, ranks=2, skill_modifier="−1")
    assert "18–20 15 91%" in page
    assert "Near Impossible −10 Unfavorable −1 Average 0 Certain Success +10" in page
    assert "Disguise Charisma −1" in page
    assert " 0 84% 95%" in page
    play_with(roll_under, "equal_succeeds")
    assert "18–20 15 95%" in roll_under.player.sees("rules")


def test_3d6_shows_nothing_of_the_other_system(roll_under):
    page = roll_under.player.sees("rules")
    assert not re.search(r"\bSD\b|\bDC\b|(?i:source dice|advantage|contest|passive|d20)", page)


@pytest.mark.parametrize("typed", ["Persuasion", " persua", "NEGOTIATION"])
def test_a_search_for_persuasion_finds_negotiation(table, typed):
    page = table.player.sees("rules", q=typed)
    assert "1 discipline found" in page
    assert "Negotiation also called Persuasion Influence against a creature’s Influence" in page


def test_the_list_is_the_campaigns_own(table):
    table.skill("Piloting").delete()
    table.campaign.skills.create(name="Ælfcraft <b>", ability="Wisdom")
    assert "Piloting" not in table.player.sees("rules")
    assert "Ælfcraft <b> Wisdom on the world" in table.player.sees("rules", q="ælf")
    assert "No disciplines found" in table.player.sees("rules", q="%")


@pytest.mark.parametrize("numbers", [{"score": 1}, {"score": 40, "level": 100}])
def test_the_charts_reach_the_limits_of_the_rules(table, numbers):
    assert "By SD" in table.player.sees("rules", **numbers)


def test_a_number_out_of_range_is_named_and_the_rules_remain(table):
    page = text_of(table.player.page("rules", score=41))
    assert "Score: Use a whole number from 1 to 40." in page
    assert "Passive scores" in page
