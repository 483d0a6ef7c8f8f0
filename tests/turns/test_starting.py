import pytest

from characters import conditions
from rules.conditions import Condition
from tests.checks.moves.fights import card
from tests.turns.fights import fight, fresh, names, now, panel, start, step


def everyone(table):
    return table.ilse, table.marrow, table.captain


def test_a_table_with_no_fight_sees_none_of_it(either):
    for person in (either.gm, either.player):
        assert panel(person, "turn") == panel(person, "order") == ""
        assert "Marrow" in panel(person, "party")


def test_a_check_orders_by_its_total_on_one_card(table, dice):
    before = table.campaign.entries.count()
    dice.load(5, 9, 8)
    start(table, *everyone(table), by="ability:Agility")
    assert names(table) == ["Marrow", "Toll Captain", "Ilse"]  # a tie keeps the order listed
    assert now(table) == "Marrow 1"
    assert table.campaign.entries.count() == before + 1
    assert "Marrow 9 +1 Agility 10 Toll Captain 8 +2 Agility 10 Ilse" in table.gm.feed()[-1]
    assert "Marrow 9 +1 Agility 10 Toll Captain 10 Ilse 5 +1 Agility 6" in table.player.feed()[-1]


def test_3d6_can_go_low_first(roll_under, dice):
    dice.load(6, 6, 6, 1, 1, 2, 3, 3, 3)
    start(roll_under, *everyone(roll_under), by="ability:Dexterity", first="low")
    assert names(roll_under) == ["Ilse", "Toll Captain", "Marrow"]  # margins of -4, 3 and 8


def test_a_passive_score_still_rolls_and_a_condition_counts(table, dice):
    conditions.give(table.ilse, Condition("Alert", modifier=5, once=True))
    dice.load(10, 10)
    start(table, table.ilse, table.marrow, by="skill", pick=table.pick("Perception"))
    assert [each["total"] for each in table.last_roll().record["placings"]] == [16, 15]
    assert fresh(table.ilse).conditions == ()


def test_the_choice_is_remembered(either, dice):
    dice.load(4, 2, 3)
    start(either, *everyone(either), by="formula", formula=" 1D6 + 1", first="low")
    assert names(either) == ["Marrow", "Toll Captain", "Ilse"]
    either.gm.do("end-fight")
    form = either.gm.get("turn-order").context["form"]
    assert [form[name].value() for name in ("by", "first")] == ["formula", "low"]
    assert form["formula"].value().lower() == "1d6 + 1"
    assert len(form["characters"].value()) == 3


def test_by_hand_nobody_has_the_turn_until_the_gm_begins(either):
    either.gm.do("start-fight", by="hand", characters=[c.key for c in everyone(either)])
    either.gm.do("move-in-order", either.captain, before=either.ilse)
    assert "Your turn" not in either.player.sees()
    step(either)
    assert now(either) == "Toll Captain 1"


def test_a_blank_score_is_asked_for_and_kept(table, dice):
    guard = table.npc("Guard")
    form = {"by": "ability:Agility", "first": "high", "characters": [table.ilse.key, guard.key]}
    assert "Guard’s Agility" in table.gm.sees("turn-order", **form)
    assert "Type the Agility of Guard" in table.gm.refused("start-fight", **form)
    dice.load(10, 10)
    table.gm.do("start-fight", **form, **{f"score_{guard.key}": 16})
    assert names(table) == ["Guard", "Ilse"]
    assert fresh(guard).scores == {"Agility": 16}


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"by": ""}, "Choose one"),
        ({"by": "ability:Luck"}, "not one of the choices"),
        ({"by": "skill"}, "Choose what to roll"),
        ({"by": "formula"}, "Type a formula"),
        ({"by": "formula", "formula": "7"}, "no dice"),
        ({"by": "formula", "formula": "51d6"}, "at most 50 dice"),
        ({"by": "hand", "characters": []}, "Choose at least one"),
    ],
)
def test_bad_input_starts_nothing(table, dice, form, cause):
    dice.always(3)
    assert cause in table.gm.refused("start-fight", **{"characters": [table.ilse.key], **form})
    assert fight(table) is None


def test_two_gm_tabs_start_one_fight(fighting):
    assert "already on" in fighting.gm.refused(
        "start-fight", by="hand", characters=[fighting.ilse.key]
    )


def test_the_order_has_a_limit(table, monkeypatch):
    monkeypatch.setattr("turns.actions.MOST_PLACES", 2)
    keys = [each.key for each in everyone(table)]
    assert "at most 2" in table.gm.refused("start-fight", by="hand", characters=keys)
    start(table, table.ilse, table.marrow)
    assert "at most 2" in table.gm.refused("add-to-order", table.captain)


def test_the_card_can_be_voided_and_its_dice_count_once(table, dice):
    dice.load(5, 9, 8)
    start(table, *everyone(table), by="ability:Agility")
    table.gm.do("void", table.last_roll())
    assert "voided the roll for the turn order" in table.player.feed()[-1]
    assert "from 3 dice" in table.gm.sees("fairness")
    assert "from 2 dice" in table.player.sees("fairness")


@pytest.mark.parametrize(("formula", "shown"), [("1d20", "Ilse 9"), ("1d20+2", "Ilse 9 11")])
def test_a_lone_die_is_shown_unless_it_is_the_total(table, dice, formula, shown):
    dice.load(9)
    start(table, table.ilse, by="formula", formula=formula)
    assert card(table.player, table.campaign.entries.get(kind="order")).endswith(shown)
