import pytest

from tests.checks.taps import house_rules, latest, leave_with, preview, rewrite, roll
from tests.refusals import errors, refusal, status
from tests.tables import sd


@pytest.mark.parametrize(
    ("what", "die", "ending"),
    [
        ("Agility", 16, "+1 Agility · DC 17 17 Success"),
        ("Agility", 15, "+1 Agility · DC 17 16 Failure"),
        ("Athletics", 14, "+1 Agility +2 proficient · DC 17 17 Success"),
        ("Athletics", 13, "+1 Agility +2 proficient · DC 17 16 Failure"),
    ],
)
def test_climbing_with_agility_13(table, dice, what, die, ending):
    dice.load(die)
    roll(table, table.other, table.marrow, what)
    assert latest(table.player).endswith(f"{die} {ending}")


@pytest.mark.parametrize(
    ("edge", "odds"), [("", "7/20"), ("advantage", "231/400"), ("disadvantage", "49/400")]
)
def test_the_preview_gives_exact_odds(table, edge, odds):
    assert preview(table, table.other, table.marrow, "Athletics", edge=edge).endswith(f" {odds}")


@pytest.mark.parametrize(("edge", "total"), [("advantage", 18), ("disadvantage", 4)])
def test_an_edge_rolls_two_dice_and_keeps_one(table, dice, edge, total):
    dice.load(3, 17)
    roll(table, table.player, table.ilse, "Agility", edge=edge)
    assert f"{edge} 3 17 +1 Agility · DC 17 {total} " in latest(table.other)


@pytest.mark.parametrize(
    ("score", "shown"),
    [(13, "+1 Agility · DC 17"), (15, "+2 Agility · DC 15"), (17, "+3 Agility · DC 13")],
)
def test_odd_scores_round_toward_ten(table, score, shown):
    rewrite(table.ilse, Agility=score)
    assert shown in preview(table, table.player, table.ilse, "Agility")


def test_nine_is_minus_one_only_by_house_rule(table):
    rewrite(table.ilse, Agility=9)
    assert "+0 Agility" in preview(table, table.player, table.ilse, "Agility")
    house_rules(table, "round_down")
    assert "−1 Agility" in preview(table, table.player, table.ilse, "Agility")


def test_a_natural_20_decides_only_by_house_rule(table, dice):
    rewrite(table.ilse, Strength=8)
    dice.always(20)
    assert preview(table, table.player, table.ilse, "Strength").endswith("DC 22 0%")
    roll(table, table.player, table.ilse, "Strength")
    house_rules(table, "naturals_decide")
    roll(table, table.player, table.ilse, "Strength")
    before, _, after = table.player.feed()[-3:]
    assert before.endswith("DC 22 19 Failure")
    assert after.endswith("DC 22 19 Success")


def test_a_natural_1_can_succeed(table, dice):
    rewrite(table.marrow, Strength=20, level=17)
    rewrite(table.ilse, Agility=15)
    dice.load(1)
    roll(table, table.other, table.marrow, "attack", ability="Strength", target=table.ilse)
    assert latest(table.player).endswith("DC 15 (Agility 15) 15 Success")


def test_proficiency_is_added_once_and_a_discipline_needs_its_own(table, dice):
    rewrite(table.ilse, Wisdom=14, level=5)
    dice.always(10)
    roll(table, table.player, table.ilse, "Nature")
    rewrite(table.ilse, training={table.skill("Nature").key: 1})
    roll(table, table.player, table.ilse, "Nature")
    roll(table, table.player, table.ilse, "Wisdom")
    assert [entry.split()[-2] for entry in table.player.feed()[-3:]] == ["12", "16", "16"]


@pytest.mark.parametrize(("die", "verdict"), [(12, "15 Success"), (11, "14 Failure")])
def test_a_spell_costs_its_sd_win_or_lose(table, dice, die, verdict):
    dice.load(die)
    roll(
        table,
        table.other,
        table.marrow,
        "spell",
        ability="Knowledge",
        target=table.captain,
        sd_cost=3,
    )
    assert f"DC 15 (Agility 14, strain +1), only you see this {verdict}" in latest(table.gm)
    assert latest(table.other).endswith(f"against their Agility · strain +1 {verdict}")
    assert sd(table.marrow) == 3


@pytest.mark.parametrize(
    ("cost", "level", "crafting", "dc"),
    [
        (2, 1, "", "DC 17"),
        (5, 1, "", "DC 20 (strain +3)"),
        (4, 5, "", "DC 17"),
        (5, 1, "on", "DC 17"),
    ],
)
def test_each_sd_over_the_cap_strains(table, dice, cost, level, crafting, dc):
    rewrite(table.ilse, level=level)
    dice.load(1)
    roll(table, table.player, table.ilse, "Agility", sd_cost=cost, crafting=crafting)
    assert latest(table.other).endswith(f"{dc} 2 Failure")
    assert sd(table.ilse) == 6 - cost


def test_nobody_spends_more_than_they_hold(table):
    leave_with(table, table.ilse, 2)
    assert errors(table.player, "roll", table.ilse, pick="ability:Agility", sd_cost=3) == {
        "sd_cost": "That takes 3 SD, and Ilse has 2."
    }


def test_a_check_is_boosted_only_by_house_rule_and_up_to_the_cap(table, dice):
    boosted = {"pick": "ability:Agility", "boost": 2}
    assert "Only a contest" in refusal(table.player, "roll", table.ilse, **boosted)
    house_rules(table, "boost_any_check")
    assert "Past 1 SD" in refusal(table.player, "roll", table.ilse, sd_cost=1, **boosted)
    dice.load(14)
    table.player.do("roll", table.ilse, **boosted)
    assert latest(table.other).endswith("+2 boost · DC 17 17 Success")
    assert sd(table.ilse) == 4


def test_a_modifier_carries_its_label(table, dice):
    dice.load(18)
    roll(table, table.player, table.ilse, "Agility", modifier="–3", modifier_label=" wet  rope ")
    assert latest(table.other).endswith("−3 wet rope · DC 17 16 Failure")


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("pick", ""),
        ("pick", "ability:Charisma"),
        ("pick", "skill:gone"),
        ("sd_cost", "-1"),
        ("sd_cost", "1.5"),
        ("modifier", "51"),
        ("modifier", "9" * 5000),
        ("modifier_label", "x" * 61),
        ("edge", "double"),
        ("target", "gone\0"),
        ("note", "x" * 201),
        ("audience", "secret"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_input_names_its_field_and_leaves_the_form_usable(table, field, typed):
    data = {"pick": "ability:Agility", field: typed}
    [(named, message)] = errors(table.player, "roll", table.ilse, **data).items()
    assert named == field
    assert message in table.player.sees("preview", table.ilse, **data)


def test_only_its_player_or_the_gm_rolls_for_a_character(table):
    assert status(table.other, "roll", table.ilse, pick="ability:Agility") == 403
    assert status(table.other, "roll", table.captain, pick="ability:Agility") == 403
    assert status(table.stranger, "roll", table.ilse, pick="ability:Agility") == 404


def test_a_roll_that_the_gm_makes_for_a_player_is_marked_and_free(table, dice):
    dice.load(10)
    roll(table, table.gm, table.ilse, "Agility", sd_cost=2)
    assert "rolled by the GM" in latest(table.other)
    assert sd(table.ilse) == 6


def test_a_form_sent_twice_rolls_and_pays_once(table, dice):
    leave_with(table, table.ilse, 5)
    dice.load(10)
    form = {"pick": "ability:Agility", "sd_cost": 2, "token": "once"}
    first = table.player.do("roll", table.ilse, **form)
    assert status(table.player, "roll", table.ilse, **form) == first.status_code
    assert sd(table.ilse) == 3


def test_a_refused_form_can_be_sent_again(table, dice):
    refusal(table.player, "roll", table.ilse, pick="ability:Agility", sd_cost=7, token="once")
    dice.load(10)
    roll(table, table.player, table.ilse, "Agility", sd_cost=1, token="once")
    assert sd(table.ilse) == 5


def test_an_error_after_the_payment_leaves_no_payment_and_no_roll(table, dice, monkeypatch):
    def fail(character):
        assert sd(character) == 4
        raise OSError("disk full")

    monkeypatch.setattr("checks.actions.settling.fix_choices", fail)
    table.player.client.raise_request_exception = False
    dice.load(10)
    assert status(table.player, "roll", table.ilse, pick="ability:Agility", sd_cost=2) == 500
    assert not dice.faces
