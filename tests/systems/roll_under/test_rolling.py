import pytest

from tests.checks.taps import house_rules, latest, preview, rewrite, roll
from tests.refusals import errors, status


@pytest.mark.parametrize(
    ("score", "ranks", "what", "difficulty", "target", "odds", "passes", "fails"),
    [
        (13, 2, "Disguise", 0, 14, "181/216", (4, 4, 5), (4, 5, 5)),
        (11, 0, "Disguise", -1, 10, "3/8", (3, 3, 3), (3, 3, 4)),
        (18, 0, "Charisma", 0, 15, "49/54", (4, 5, 5), (5, 5, 5)),
        (3, 0, "Charisma", -10, 0, "1/216", (1, 1, 1), (1, 1, 2)),
        (18, 0, "Charisma", 10, 25, "215/216", (5, 6, 6), (6, 6, 6)),
    ],
)
def test_known_answers(
    roll_under, dice, score, ranks, what, difficulty, target, odds, passes, fails
):
    table, ilse = roll_under, roll_under.ilse
    rewrite(ilse, Charisma=score, training={table.skill("Disguise").key: ranks})
    shown = preview(table, table.player, ilse, what, difficulty=difficulty)
    assert f"under {target} " in shown
    assert shown.endswith(f" {odds}")
    for faces, verdict in ((passes, "Success"), (fails, "Failure")):
        dice.load(*faces)
        roll(table, table.player, ilse, what, difficulty=difficulty)
        assert latest(table.other).endswith(f"under {target} {sum(faces)} {verdict}")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("−1", "−1 Unfavorable"), (" - 3 ", "−3 difficulty"), ("+10", "+10 Certain Success")],
)
def test_the_result_shows_the_difficulty_however_it_was_typed(roll_under, dice, typed, shown):
    dice.always(2)
    roll(roll_under, roll_under.player, roll_under.ilse, "Strength", difficulty=typed)
    assert shown in latest(roll_under.other)


def test_a_skill_can_use_another_ability_for_one_roll(roll_under, dice):
    dice.always(2)
    roll(roll_under, roll_under.player, roll_under.ilse, "Disguise", ability="Dexterity")
    assert "14 from Dexterity +2 ranks −1 skill needs under 15" in latest(roll_under.player)
    roll(roll_under, roll_under.player, roll_under.ilse, "Disguise")
    assert "13 from Charisma +2 ranks −1 skill needs under 14" in latest(roll_under.player)


def test_the_house_rule_lets_an_equal_sum_succeed_from_then_on(roll_under, dice):
    dice.always(4)
    roll(roll_under, roll_under.player, roll_under.ilse, "Strength")
    house_rules(roll_under, "equal_succeeds")
    roll(roll_under, roll_under.player, roll_under.ilse, "Strength")
    before, _, after = roll_under.player.feed()[-3:]
    assert before.endswith("under 12 12 Failure")
    assert after.endswith("12 or under 12 Success")


@pytest.mark.parametrize(
    ("field", "typed"),
    [("difficulty", "11"), ("difficulty", "hard"), ("pick", "action:attack"), ("ability", "Luck")],
)
def test_bad_input_names_its_field(roll_under, field, typed):
    data = {"pick": "ability:Strength", field: typed}
    assert list(errors(roll_under.player, "roll", roll_under.ilse, **data)) == [field]


def test_its_screens_show_nothing_of_the_other_system(roll_under):
    table = roll_under
    pages = [table.gm.sees(), table.player.sees(), table.player.sees("sheet", table.ilse)]
    for word in (" SD", "dvantage", "ontest", "assive", "stress"):
        assert not [page for page in pages if word in page], word


@pytest.mark.parametrize(
    "name", ["stress", "name-contest", "passive-check", "restore-sd", "take-sd", "raise-level"]
)
def test_the_other_systems_tools_do_not_exist(roll_under, name):
    assert status(roll_under.gm, name) == 404
