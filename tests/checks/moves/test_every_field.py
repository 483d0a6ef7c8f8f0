"""Each field of the move form changes the move's first roll, or is refused with its cause."""

import pytest

from checks.moves.forms import MoveForm
from checks.moves.move import Move
from systems.d20.models import Approval, Contest
from tests.checks.moves.fights import card, opening
from tests.checks.taps import fresh

ATTACK = {"pick": "action:attack", "ability": "Strength"}
AGILITY = {"pick": "ability:Agility"}
FORMULA = {"pick": "formula", "roll": "1d20", "goal": "5"}

# By field: the move without it, its value, whom it is rolled at, and what the card then says.
ALIKE = {
    "name": (AGILITY, "Leap", None, "Leap"),
    "effect": (AGILITY, "1d6", None, "damage"),
    "does": (AGILITY | {"effect": "1d6"}, "heals", None, "healing"),
}
BY_FORMULA = {
    "roll": (FORMULA, "1d20 + @Strength", None, "10 (Strength)"),
    "sign": (FORMULA, "<=", None, "5 or less"),
    "goal": (FORMULA, "@Constitution", None, "12 (Constitution) or more"),
}
D20 = ALIKE | {
    "pick": (AGILITY, "ability:Wisdom", None, "Wisdom"),
    "ability": (ATTACK, "Agility", "captain", "+1 Agility"),
    "sd_cost": (AGILITY, 2, None, "2 SD"),
    "edge": (AGILITY, "advantage", None, "advantage"),
    "modifier": (AGILITY, 3, None, "+3 modifier"),
    "modifier_label": (AGILITY | {"modifier": 3}, "rope", None, "+3 rope"),
    "target_ability": (ATTACK, "Constitution", "captain", "Constitution 12"),
    "stakes": ({"pick": "ability:Influence"}, "talk", "captain", "just talk"),
    "helping": (AGILITY, "on", "marrow", "uncontested"),
    "contest": (AGILITY, "on", "captain", "a contest"),
    "crafting": (AGILITY | {"sd_cost": 3}, "on", None, "crafting"),
}
STRENGTH = {"pick": "ability:Strength"}
ROLL_UNDER = {name: (base | STRENGTH, *rest) for name, (base, *rest) in ALIKE.items()} | {
    "pick": (STRENGTH, "ability:Wisdom", None, "Wisdom"),
    "ability": ({"pick": "Disguise"}, "Wisdom", None, "from Wisdom"),
    "difficulty": (STRENGTH, -3, None, "−3"),
}
CASES = {"d20": D20 | BY_FORMULA, "roll_under": ROLL_UNDER | BY_FORMULA}


def save(table, **terms):
    pick = terms["pick"] if terms["pick"][0].islower() else table.pick(terms["pick"])
    return table.player.post("new-move", table.ilse, **terms | {"pick": pick})


def first_roll(table, terms, target):
    """Sent as the panel sends it: with all that it opened with."""
    assert save(table, **terms).status_code == 204
    sent = opening(table.player, terms["name"])
    sent["target"] = [getattr(table, target).key] if target else []
    before = table.campaign.entries.count()
    table.player.do("roll", table.ilse, pick=Move(name=terms["name"]).pick, **sent)
    if table.campaign.entries.count() > before:
        return card(table.gm, table.last_roll())
    return "a contest" if Contest.objects.exists() else str(Approval.objects.get())


def test_no_field_is_left_out_below(either):
    fields = set(MoveForm(either.ilse).fields) - {"targets"}  # test_targets.py has those
    assert fields == set(CASES[either.campaign.system])


@pytest.mark.parametrize(("system", "field"), [(s, f) for s in CASES for f in CASES[s]])
def test_a_field_changes_the_first_roll(db, dice, ready_tables, system, field):
    table = ready_tables[system].restore()
    base, value, target, said = CASES[system][field]
    dice.always(19 if system == "d20" else 1)
    assert said not in first_roll(table, base | {"name": "Plain"}, target)
    assert said in first_roll(table, base | {"name": "Other"} | {field: value}, target)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"pick": "Stealth", "ability": "Wisdom"}, "Stealth is always rolled with Agility"),
        (AGILITY | {"ability": "Wisdom"}, "Agility is always rolled with Agility"),
        ({"pick": "Athletics", "target_ability": "Wisdom"}, "works only on the world"),
        ({"pick": "Athletics", "helping": "on"}, "works only on the world"),
        (AGILITY | {"helping": "on", "target_ability": "Wisdom"}, "nobody resists it"),
        (AGILITY | {"stakes": "talk"}, "Only a social check can be just talk"),
        ({"pick": "Stealth", "crafting": "on"}, "not aimed at a creature"),
        (AGILITY | {"modifier_label": "rope"}, "Give the modifier a number"),
        (AGILITY | {"does": "heals"}, "Type the dice that it heals by"),
    ],
)
def test_a_term_that_could_change_nothing_is_refused(table, terms, cause):
    assert cause in save(table, name="Idle", **terms).text
    assert not fresh(table.ilse).stored_moves


def test_a_renamed_move_is_the_same_move_and_a_new_one_of_its_old_name_is_another(table, dice):
    jab = Move(name="Jab")
    save(table, name="Jab", **AGILITY)
    table.player.do("edit-move", table.ilse, move=jab, name="Lunge", **AGILITY)
    save(table, name="Jab", **STRENGTH)
    dice.load(5)
    table.player.do("roll", table.ilse, pick=jab.pick)
    assert "Lunge" in card(table.gm, table.last_roll())
    assert len(fresh(table.ilse).stored_moves) == 2
