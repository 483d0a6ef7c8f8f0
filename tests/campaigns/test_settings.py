from campaigns import feed
from tests.checks.taps import fresh, house_rules, latest
from tests.refusals import errors, status


def test_each_change_of_a_house_rule_is_announced(table):
    house_rules(table, "round_down")
    before = len(table.player.feed())
    house_rules(table, "naturals_decide")
    house_rules(table, "naturals_decide")
    assert table.player.feed()[before:] == [
        "House rule off: Modifiers round down, so a score of 9 is −1.",
        "House rule on: A natural 1 or 20 decides a check.",
    ]
    assert fresh(table.campaign).house_rules == ["naturals_decide"]
    articles = feed.page(table.campaign, table.player.seat.viewer).articles
    assert ["data-routine" in article for article in articles[-4:]] == [True, False, False, False]


def test_a_new_name_is_announced(table):
    table.gm.do("change-settings", name="The Ford")
    assert latest(table.player) == "The campaign is now called The Ford."
    assert fresh(table.campaign).name == "The Ford"


def test_bad_settings_name_their_fields(roll_under):
    bad = {"name": "", "house_rules": "round_down"}
    assert list(errors(roll_under.gm, "change-settings", **bad)) == ["name", "house_rules"]


def test_settings_are_the_gms(table):
    assert table.player.page("settings").status_code == 403
    assert status(table.player, "change-settings", name="Mine") == 403
