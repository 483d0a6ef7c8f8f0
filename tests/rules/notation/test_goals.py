"""Goals, names and repeats."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.notation import NotationError, is_formula, parse, respell
from tests.rules.dice import highest, repeatable

ATTACK = parse("1d20 + 1 >= @THAC0 - @target.AC")


def faces(*loaded):
    left = iter(loaded)
    return lambda sides: next(left)


@pytest.mark.parametrize(
    ("armour", "face", "total", "goal", "hits"),
    [(4, 13, 14, 14, True), (4, 12, 13, 14, False), (-2, 19, 20, 20, True)],
)
def test_the_known_attacks(armour, face, total, goal, hits):
    attack = ATTACK.given({"@THAC0": 18, "@target.AC": armour})
    rolled = attack.roll(faces(face))
    assert (rolled.total, attack.goal.value, rolled.success) == (total, goal, hits)


def test_the_known_odds():
    assert ATTACK.given({"@THAC0": 18, "@target.AC": -2}).odds() == Fraction(2, 20)
    assert parse("2d6 <= @Morale").given({"@Morale": 7}).odds() == Fraction(21, 36)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("d20≥15", "1d20 >= 15"),
        ("2D6 ≤ 7", "2d6 <= 7"),
        ("２ｄ６＜＝７", "2d6 <= 7"),
        ("d20 > = −2", "1d20 >= -2"),
        ("d20+1 adv >= 15", "2d20kh1 + 1 >= 15"),
        ("d20 >= 15 dis # ouch", "2d20kl1 >= 15"),
        ("d6! >= 5", "1d6! >= 5"),
        ("d8+@{ Magic  bonus }", "1d8 + @{Magic bonus}"),
        ("d8+@{Luck}[charm]*2", "1d8 + @Luck[charm] * 2"),
        ("d8+@Strength.MOD", "1d8 + @Strength.mod"),
        ("d20>=@Max-(@Target.{Armour class}+1)", "1d20 >= @Max - (@target.{Armour class} + 1)"),
        ("1w20>=@Zähigkeit+@शक्ति+@K6", "1d20 >= @Zähigkeit + @शक्ति + @K6"),
        ("6X4d6kh3", "6x 4d6kh3"),
        ("3x 2 + d20 >= 9", "3x 2 + 1d20 >= 9"),
        ("1x d6", "1d6"),
        ("6×4d6", "6 * 4d6"),
    ],
)
def test_how_it_is_read(text, reading):
    assert is_formula(respell(text))
    assert parse(respell(text)).reading == parse(reading).reading == reading


@pytest.mark.parametrize("comment", ["@Wren", "door >= wall", "# >= 15"])
def test_a_comment_is_still_a_comment(comment):
    formula = parse(f"1d20 {comment}")
    assert (formula.reading, formula.comment) == ("1d20", comment.removeprefix("# "))


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("1d20 >= 1d6", 8, "A goal has no dice"),
        ("1d20 + @target.AC", 7, "only be added or subtracted in a goal"),
        ("13x 3d6", 0, "from 1 to 12 times"),
        ("0x 3d6", 0, "from 1 to 12 times"),
        ("12x 84d6", 4, "at most 1,000 dice"),
        ("2x(1d6)", 1, "does not multiply"),
        ("1d20 > 15", 5, "type >= or <="),
        ("1d20 => 15", 5, "type >= or <="),
        ("1d6!>=5", 4, "exploding on a range"),
        ("1d20 >=", 7, "goal is missing"),
        ("1d20 >= 5 <= 15", 10, "one goal"),
        ("1d20 >= 1000000001", 8, "±1,000,000,000"),
        ("1d20 >= 2 * @target.AC", 12, "only be added or subtracted"),
        ("1d20 >= @target.AC + 9 / (1 + @target.AC)", 30, "only be added or subtracted"),
        ("1d20 >= @target.Strength.mod", 24, "counters and numbers"),
        ("1d20 + @", 7, "name is missing"),
        ("1d20 + @{}", 7, "name is missing"),
        ("1d20 + @{Magic", 7, "name is missing"),
        ("1d20 >= @target.", 8, "name is missing"),
        ("1d20 + @abilities.str.mod", 17, "only .mod works"),
    ],
)
def test_refused_with_the_place_and_the_cause(text, position, cause):
    with pytest.raises(NotationError, match=cause) as refusal:
        parse(text)
    assert refusal.value.position == position


def test_names_are_shown_with_their_values_and_none_is_guessed():
    partly = ATTACK.given({"@THAC0": 18})
    assert partly.reading == "1d20 + 1 >= 18 (THAC0) - @target.AC"
    assert list(map(str, partly.names)) == ["@target.AC"]
    with pytest.raises(NotationError, match="has been given no value"):
        partly.roll(highest)


def test_no_target_number_makes_a_goal_too_large():
    assert parse("d20 >= 1000000000 + @target.AC").given({"@target.AC": 9}).odds() == 0


def test_repeats_are_rolled_in_turn_and_never_dropped():
    formula = parse("3x 2d6kh1 >= 4")
    rolls = formula.roll_each(faces(1, 2, 6, 3, 4, 4))
    assert [(each.total, each.success) for each in rolls] == [(2, False), (6, True), (4, True)]
    with pytest.raises(NotationError, match="This is 3 rolls"):
        formula.roll(highest)


@pytest.mark.parametrize(
    "text", ["1d20", "d20 adv >= 9", "3d6! >= 9", "2*d6 <= 7", "d8/2 <= 2", "1000d10000 >= 5"]
)
def test_there_are_no_odds_but_for_a_plain_sum_that_is_quick_to_count(text):
    assert parse(text).odds() is None


summand = st.tuples(st.sampled_from("+-"), st.integers(1, 4), st.sampled_from([1, 2, 6, 20, "F"]))


@repeatable
@given(st.lists(summand, min_size=1, max_size=3), st.integers(-9, 9), st.integers(-30, 40))
def test_odds_agree_with_icepool(parts, bonus, goal):
    total = icepool.Die([2 * bonus])
    for sign, count, sides in parts:
        dice = count @ (icepool.d(3) - 2 if sides == "F" else icepool.d(sides))
        total = total - dice if sign == "+" else total + dice
    text = f"2 * @Bonus - ({''.join(f'{sign}{count}d{sides}' for sign, count, sides in parts)})"
    for sign in (">=", "<="):
        odds = parse(f"{text} {sign} {goal}").given({"@Bonus": bonus}).odds()
        assert odds == total.probability(sign, goal)
