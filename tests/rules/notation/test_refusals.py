import pickle

import pytest

from rules.notation import NotationError, parse
from tests.rules.dice import highest, lowest, roll


@pytest.mark.parametrize(
    ("text", "position", "advice"),
    [
        ("1d10r1", 4, "“r1”. Type ro1 to reroll once, or rr1"),
        ("1d10r2", 4, "ro2"),
        ("1d10r", 4, "ro1"),
        ("3d6<10", 3, "disagree on comparisons"),
        ("3d6 > 3", 4, "disagree on comparisons"),
        ("2d6x10", 3, "“x10”. Type *10 to multiply, or e6 "),
        ("2d6!5", 3, "e5 "),
        ("2d6 x 10", 4, "Type * instead"),
        ("", 0, "missing"),
        ("# door", 0, "missing"),
        ("1d20+", 5, "missing"),
        ("2 d6", 2, "Join a count to it, as in 2d6"),
        ("6 x 4d6kh3", 2, "begin the line as in 6x 3d6"),
        ("1d20,1d20", 4, "One line is one roll"),
        ("1d20+5; d8", 6, "One line is one roll"),
        ("1d20 5", 5, "“5” is not joined"),
        ("1d20 1d4", 5, "“1d4” is not joined"),
        ("1d20 and dF", 9, "“df” is not joined"),
        ("1d20 and d%", 9, "“d%” is not joined"),
        ("1d20 door 2 # x", 10, "“2” is not joined"),
        ("d6²", 2, "“²” is not joined"),
        ("1d20 + Str", 7, "“Str” is not a number"),
        ("\xa0İ+1d20", 1, "“İ” is not a number"),
        ("2d6**2", 4, "“*” is not a number"),
        ("1d0", 2, "from 1 to 10,000 sides"),
        ("1d10001", 2, "from 1 to 10,000 sides"),
        ("2d", 1, "need sides"),
        ("0d6", 0, "Zero dice"),
        ("d1!", 2, "explode for ever"),
        ("d1e1", 2, "explode for ever"),
        ("d1rr1", 2, "rerolled for ever"),
        ("3d6!e6", 4, "already explode"),
        ("1d6/0", 3, "divides by zero"),
        ("1d6 / (2-2)", 4, "divides by zero"),
        ("2d6kh3", 3, "keep 3 dice out of 2"),
        ("4d6kh2kh3", 6, "keep 3 dice out of 2"),
        ("4d6dl2kh3", 6, "keep 3 dice out of 2"),
        ("2d6kh0", 3, "keeps no dice"),
        ("4d6dl4", 3, "Dropping 4 of 4"),
        ("4d6kh2dl2", 6, "Dropping 2 of 2"),
        ("4d6dl2dh2", 6, "Dropping 2 of 2"),
        ("2d6!kh3dl2", 7, "Dropping 2 of 2"),
        ("4d6dl0", 3, "drops no dice"),
        ("1d6e7", 3, "never shows 7"),
        ("1d6ro0", 3, "never shows 0"),
        ("1d6mi7", 3, "only go up to 6"),
        ("1dFmi2", 3, "only go up to 1"),
        ("4dFro1", 3, "no numbered faces for “ro1”"),
        ("2d6ro", 3, "“ro” needs one number straight after it, as in ro2"),
        ("2d6ro<3", 3, "one face, not a range. Type ro1"),
        ("2d6r<=2", 3, "one face, not a range"),
        ("ceil(8d6/2)", 0, "To round a half up, type (8d6+1)/2"),
        ("max(1d20,1d20)", 0, "no functions. For the higher of two dice type 2d20kh1"),
        ("{1d20,1d12}kh1", 0, "not grouped in braces"),
        ("3d6 e", 4, "To explode, type 3d6!"),
        ("3d6 Exploding", 4, "“Exploding” would not change the dice"),
        ("1d20 eadv", 5, "type 3d20kh1"),
        ("2d6 fire, reroll ones", 10, "To reroll, type 2d6ro1"),
        ("4d6 keep 3", 4, "4d6kh3"),
        ("4d6 drop one die", 4, "4d6dl1"),
        ("2d20 higher of the two", 5, "2d20kh1"),
        ("2d20 keep high stealth", 5, "Type 2d20kh1,"),
        ("4d6 min 2", 4, "4d6mi2"),
        ("8d6 halved", 4, "8d6/2"),
        ("1d20 plus five", 5, "1d20 + 5"),
        ("2d6+2d8 drop lowest", 8, "Join dl1 to the dice"),
        ("1d20adv+1d20", 4, "exactly one plain d20"),
        ("2d6radiant", 3, "“radiant” is not a dice modifier"),
        ("1d6" + "r" * 190 + "z", 3, "is not a dice modifier"),
        ("(1d4)d6", 5, "Type a plain number"),
        ("2(1d6)", 1, "To multiply"),
        ("(1d6 2)", 5, "still open"),
        ("1d6)", 3, "closes nothing"),
        ("1d6]", 3, "closes nothing"),
        ("1d6 [fire", 4, "between [ and ]"),
        ("1d6[ ]", 3, "between [ and ]"),
        ("1d6[a][b]", 6, "already a label"),
        ("1d6*1.5", 5, "whole numbers"),
        ("1d6^2", 3, "not an operation"),
        ("1d6?", 3, "“?” cannot go here"),
        ("2d6 fire + 3", 9, "2d6[fire] + 3"),
        ("1d20 adv - Str", 9, "Type words last"),
        ("2d20 kh1", 5, "“kh1” is apart"),
        ("2d20 kh", 5, "“kh” is apart"),
        ("3d6 fire !", 9, "“!” is apart"),
        ("4d6[a]ro1", 6, "“ro1” is apart"),
        ("1d20 with advantage", 10, "straight after the formula"),
        ("2d20 adv", 5, "“adv” needs exactly one plain d20, as in 1d20+3 adv"),
        ("1d20+1d20 dis", 10, "exactly one plain d20"),
        ("1d20ro1 adv", 8, "exactly one plain d20"),
        ("1d6 adv dis", 4, "exactly one plain d20"),
        ("1d6 # a\0", 7, "unprintable"),
        ("1d6[\ud800]", 4, "unprintable"),
        ("100000000d20", 0, "at most 1,000 dice"),
        ("500d6+501d6", 6, "at most 1,000 dice"),
        ("999d6+d20 adv", 6, "at most 1,000 dice"),
        ("1+1000000001", 2, "±1,000,000,000"),
        ("(" * 11 + "1" + ")" * 11, 10, "at most 10 deep"),
        ("(1)+" + "(" * 11 + "1" + ")" * 11, 14, "at most 10 deep"),
        ("1d6 #".ljust(201, "a"), 200, "at most 200 characters"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_refused_with_the_place_and_the_cause(text, position, advice):
    with pytest.raises(NotationError) as refusal:
        parse(text)
    assert refusal.value.position == position
    assert advice in refusal.value.message


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("4d6 drop lowest", "4d6dl1"),
        ("4d6+1 Drop the lowest die", "4d6dl1+1"),
        ("5d6 drop two lowest", "5d6dl2"),
        ("4d6 keep highest 3", "4d6kh3"),
        ("4d6 best three", "4d6kh3"),
        ("2d20 keep highest", "2d20kh1"),
        ("2d20 take the worst", "2d20kl1"),
        ("4d6 without the lowest", "4d6dl1"),
        ("2d20 keep high", "2d20kh1"),
        ("2d20 lowest", "2d20kl1"),
        ("2d10!!", "2d10!"),
        ("[[1d6]]", "1d6"),
        ("4d6-L", "4d6dl1"),
        ("4d6 - H + 1", "4d6dh1 + 1"),
        ("d00", "d100"),
        ("floor(8d6/2)", "8d6/2"),
        ("2*floor(8d6/2+1)", "2*(8d6/2+1)"),
        ("{1d20,1d20}kh1", "2d20kh1"),
        ("2k6+1", "2d6+1"),
        ("W20", "d20"),
    ],
)
def test_a_habit_from_elsewhere_is_refused_with_what_to_type(text, meant):
    with pytest.raises(NotationError) as refusal:
        parse(text)
    assert refusal.value.instead == (meant,)
    assert f"Type {meant}" in refusal.value.message
    assert parse(meant).has_dice


def test_dis_as_a_name_is_doubted_with_both_readings():
    with pytest.raises(NotationError) as refusal:
        parse("1d20+3 Dis Pater")
    readings = [(f.reading, f.comment) for f in map(parse, refusal.value.instead)]
    assert readings == [("1d20 + 3", "Dis Pater"), ("2d20kl1 + 3", "Pater")]


@pytest.mark.parametrize(
    ("text", "reading", "comment"),
    [
        ("4d6 drop lowest", "4d6", "drop lowest"),
        ("1d20 eadv", "1d20", "eadv"),
        ("1d20+3 Dis Pater", "2d20kl1 + 3", "Pater"),
    ],
)
def test_a_stored_formula_is_not_doubted(text, reading, comment):
    formula = parse(text, stored=True)
    assert (formula.reading, formula.comment) == (reading, comment)


@pytest.mark.parametrize(
    ("text", "die", "position", "cause"),
    [
        ("1+1d6!", highest, 2, "at most 1,000 dice"),
        ("1d6rr1", lowest, 0, "at most 1,000 dice"),
        ("500d6ro1+1d6", lowest, 9, "at most 1,000 dice"),
        ("6/(1d2-1)", lowest, 1, "divides by zero"),
        ("1000000000+1d6", lowest, 10, "±1,000,000,000"),
        ("-1000000000*d2", highest, 11, "±1,000,000,000"),
    ],
)
def test_refused_once_the_dice_are_known(text, die, position, cause):
    formula = parse(text)
    with pytest.raises(NotationError) as refusal:
        formula.roll(die)
    assert refusal.value.position == position
    assert cause in refusal.value.message
    assert roll("1d1", 1).total == 1


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("1000d10000", 10_000_000),
        ("1000000000*1", 1_000_000_000),
        ("(" * 10 + "1" + ")" * 10, 1),
        ("+".join(["(1)"] * 50), 50),
        ("-" * 199 + "1", -1),
        ("1d6 #".ljust(200, "a"), 6),
    ],
)
def test_each_limit_can_be_reached(text, total):
    assert parse(text).roll(highest).total == total


def test_the_error_is_a_value_error_that_survives_pickling():
    error = pickle.loads(pickle.dumps(NotationError(message="No dice.", position=3)))
    assert isinstance(error, ValueError)
    assert (str(error), error.message, error.position) == ("No dice.", "No dice.", 3)
