import random
from fractions import Fraction

import pytest

from rules import conditions, d20, roll_under
from rules.conditions import Condition, Edge, Sway


def test_a_condition_is_worth_exactly_what_the_same_choice_would_be():
    swayed = d20.Check(score=13, conditions=(Sway("Blessed", 3), Sway("Keen", -1, Edge.ADVANTAGE)))
    assert swayed.odds() == d20.Check(score=13, modifier=2, advantage=True).odds()
    assert swayed.odds() == 1 - Fraction(13, 20) ** 2


def test_3d6_has_no_advantage():
    with pytest.raises(ValueError, match="no advantage"):
        roll_under.Check(12, conditions=(Sway("Keen", edge=Edge.ADVANTAGE),))


@pytest.mark.parametrize("seed", range(20))
def test_a_condition_lasts_its_turns_and_going_back_returns_every_one(seed):
    chance = random.Random(seed)
    given = tuple(Condition(f"Curse {n}", turns=chance.randint(0, 4)) for n in range(5))
    borne, counted = given, []
    for ended in range(1, 6):
        started = conditions.at_turn_start(borne)
        counted.append(tuple(each for each in started if each.under_way))
        borne = conditions.at_turn_end(started)
        lasting = [each.name for each in given if not 0 < each.turns <= ended]
        assert [each.name for each in borne] == lasting
    for were in reversed(counted):
        borne = tuple(each.at_rest() for each in conditions.before_turn_end(borne, were))
    assert set(borne) == set(given)
