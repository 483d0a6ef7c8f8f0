from collections import Counter
from itertools import product

import icepool
import pytest
from icepool import d4, d6, d20

from rules.notation import RolledDie, RolledTerm, parse, respell
from tests.rules.dice import highest, roll


@pytest.mark.parametrize(
    ("text", "faces", "reading", "total"),
    [
        ("d20", [7], "1d20", 7),
        ("1D20 + 5", [7], "1d20 + 5", 12),
        ("2d6+5+d8", [1, 2, 8], "2d6 + 5 + 1d8", 16),
        ("1d20−1", [7], "1d20 - 1", 6),
        ("d%", [100], "1d100", 100),
        ("4dF", [1, 2, 3, 3], "4dF", 1),
        ("1d1", [1], "1d1", 1),
        ("(1d8+4)*2", [3], "(1d8 + 4) * 2", 14),
        ("1d8+4*2", [3], "1d8 + 4 * 2", 11),
        ("8d6/2", [1] * 7 + [2], "8d6 / 2", 4),
        ("2d6×10", [1, 2], "2d6 * 10", 30),
        ("7/2*2", [], "7 / 2 * 2", 6),
        ("-7/2", [], "-7 / 2", -4),
        ("9-3-2", [], "9 - 3 - 2", 4),
        ("12/d6", [4], "12 / 1d6", 3),
        ("d6*0+0", [4], "1d6 * 0 + 0", 0),
        ("+d6 + -1 - --2", [6], "1d6 + -1 - 2", 3),
        ("-(d4+1)", [2], "-(1d4 + 1)", -3),
        ("2d20kh1", [3, 7], "2d20kh1", 7),
        ("2d20kh", [7, 3], "2d20kh1", 7),
        ("2d20kl1", [7, 3], "2d20kl1", 3),
        ("2d6kh2", [1, 2], "2d6kh2", 3),
        ("4d6k3", [2, 1, 6, 4], "4d6kh3", 12),
        ("4d6dl1", [2, 1, 6, 4], "4d6dl1", 12),
        ("4d6dl", [2, 1, 6, 4], "4d6dl1", 12),
        ("4d6d1", [2, 1, 6, 4], "4d6dl1", 12),
        ("4d6pl1", [2, 1, 6, 4], "4d6dl1", 12),
        ("4d6dh1", [2, 1, 6, 4], "4d6dh1", 7),
        ("4d6ph1", [2, 1, 6, 4], "4d6dh1", 7),
        ("4d6dh1dl2", [2, 1, 6, 4], "4d6dh1dl2", 4),
        ("4d6dh1kl3", [2, 1, 6, 4], "4d6dh1kl3", 7),
        ("1d20 adv", [3, 7], "2d20kh1", 7),
        ("1d20+1 adv", [3, 7], "2d20kh1 + 1", 8),
        ("1d20 dis", [3, 7], "2d20kl1", 3),
        ("1d20adv+5", [3, 7], "2d20kh1 + 5", 12),
        ("1d20 dis - 1d4", [3, 7, 2], "2d20kl1 - 1d4", 1),
        ("(d20adv[hit])*2", [3, 7], "(2d20kh1[hit]) * 2", 14),
        ("1d20adv+5 dis", [3], "1d20 + 5", 8),
        ("d20dis", [3, 7], "2d20kl1", 3),
        ("d20 Advantage adv", [3, 7], "2d20kh1", 7),
        ("d20 disadvantage", [3, 7], "2d20kl1", 3),
        ("1d20 adv dis", [3], "1d20", 3),
        ("1d20+1d4 adv", [3, 7, 2], "2d20kh1 + 1d4", 9),
        ("1d4+d20[hit] adv", [2, 3, 7], "1d4 + 2d20kh1[hit]", 9),
        ("3d6!", [6, 1, 6, 6, 2, 3], "3d6!", 24),
        ("1d6！", [6, 1], "1d6!", 7),
        ("3d6x", [6, 1, 2, 3], "3d6!", 12),
        ("3d6e6", [6, 1, 2, 3], "3d6!", 12),
        ("2d6e1", [6, 1, 1, 6], "2d6e1", 14),
        ("1dF!", [3, 1], "1dF!", 0),
        ("2d6ro1", [1, 4, 1], "2d6ro1", 5),
        ("2d6rr1", [1, 4, 1, 1, 2], "2d6rr1", 6),
        ("1d1ro1", [1, 1], "1d1ro1", 1),
        ("4d6mi2", [1, 1, 2, 5], "4d6mi2", 11),
        ("4d6min2", [1, 1, 2, 5], "4d6mi2", 11),
        ("1d6mi6", [1], "1d6mi6", 6),
        ("2dFmi1", [1, 2], "2dFmi1", 2),
        ("4d6!kh3", [6, 1, 2, 3, 5], "4d6!kh3", 14),
        ("2d6!kh3", [1, 2], "2d6!kh3", 3),
        ("2d6!dl1kh3", [1, 2], "2d6!dl1kh3", 2),
        ("4d6ro1kh3", [1, 2, 3, 4, 6], "4d6ro1kh3", 13),
        ("4d6kh3ro1", [1, 2, 3, 4], "4d6kh3ro1", 9),
        ("2d6kl1!", [6, 2], "2d6kl1!", 2),
        ("2d20khmin10", [3, 7], "2d20kh1mi10", 10),
        ("1d10[piercing]+2d6[cold]", [9, 1, 2], "1d10[piercing] + 2d6[cold]", 12),
        ("(d8 + 3 [Str] )[ Cold  #1 ]*2", [1], "(1d8 + 3[Str])[Cold #1] * 2", 8),
    ],
)
def test_reading_and_total(text, faces, reading, total):
    assert parse(text).reading == reading
    assert parse(text).has_dice is bool(faces)
    assert roll(text, *faces).total == total


@pytest.mark.parametrize(
    ("text", "reading", "comment"),
    [
        ("1d20 ", "1d20", ""),
        ("1d20+5 initiative", "1d20 + 5", "initiative"),
        ("1d20 # door", "1d20", "door"),
        ("1d20#  Door 2,\tadv + 1d4 ", "1d20", "Door 2, adv + 1d4"),
        ("1d20 goblin #2 #3", "1d20", "goblin #2 #3"),
        ("1d20 adv Sleight–of–Hand!", "2d20kh1", "Sleight–of–Hand!"),
        ("1d20 keep watch", "1d20", "keep watch"),
        ("1d20 take the high ground", "1d20", "take the high ground"),
        ("1d20 highest tower", "1d20", "highest tower"),
        ("8d6 exploding barrel", "8d6", "exploding barrel"),
        ("1d20 half-elf lore", "1d20", "half-elf lore"),
        ("4d6 # drop lowest", "4d6", "drop lowest"),
        ("1d20 dis Stealth", "2d20kl1", "Stealth"),
        ("1d20 Dis # Pater", "2d20kl1", "Pater"),
        ("1d20 disarm the x-ray", "1d20", "disarm the x-ray"),
        ("1d20 (Мирослава) İß 李🎲", "1d20", "(Мирослава) İß 李🎲"),
    ],
)
def test_comments(text, reading, comment):
    assert (parse(text).reading, parse(text).comment) == (reading, comment)


@pytest.mark.parametrize(
    "text",
    [
        *(f"2d6kh1{dash}1*2/3" for dash in "‐‑‒–—―−﹣－"),
        *(space.join(["", "2d6kh1", "-", "1*2/3", ""]) for space in " \t\n\xa0\u202f\u200b"),
        "2D6KH1-1×2÷3",
        "２Ｄ６ｋｈ１－１＊２／３",
    ],
)
def test_untidy_input_reads_like_clean_input(text):
    assert (parse(text).reading, parse(text).comment) == ("2d6kh1 - 1 * 2 / 3", "")


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("W20", "1d20"),
        ("1w6+2", "1d6 + 2"),
        ("1к20", "1d20"),
        ("2Д6ーW4", "2d6 - 1d4"),
        ("1T20", "1d20"),
        ("1d20+5.", "1d20 + 5"),
        ("2d6✖️2", "2d6 * 2"),
        ("1d20➕5➖️1➗2", "1d20 + 5 - 1 / 2"),
        ("２ｄ６ー１", "2d6 - 1"),
    ],
)
def test_other_spellings_are_respelled_in_place(text, reading):
    assert parse(respell(text)).reading == reading
    assert len(respell(text)) == len(text)


@pytest.mark.parametrize("text", ["3d10t7", "1d6[W20 ➕1]", "1d6 # ダメー1 W6 ✖️2.", "1d6 ダメージ"])
def test_respelling_leaves_modifiers_labels_and_comments_alone(text):
    assert respell(text) == text


def test_every_die_drawn_is_reported():
    assert roll("3d6ro1mi3kh2[fire] - dF", 1, 2, 5, 4, 1).terms == (
        RolledTerm(
            "3d6ro1mi3kh2",
            "fire",
            (
                RolledDie(sides=6, face=1, value=1, kept=False, fate=False),
                RolledDie(sides=6, face=2, value=3, kept=False, fate=False),
                RolledDie(sides=6, face=5, value=5, kept=True, fate=False),
                RolledDie(sides=6, face=4, value=4),
            ),
        ),
        RolledTerm("1dF", "", (RolledDie(sides=3, face=1, value=-1, kept=True, fate=True),)),
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4d6kh3", d6.highest(4, 3)),
        ("4d6dh2", d6.lowest(4, 2)),
        ("3d6dl1dh1", d6.middle(3)),
        ("1d20+1d4 adv", d20.highest(2) + d4),
        ("1d20-2 dis", d20.lowest(2) - 2),
        ("4dF", 4 @ icepool.Die([-1, 0, 1])),
        ("3d6mi3", 3 @ d6.clip(3, None)),
        ("(d4-2d6)/2*3", (d4 - 2 @ d6) // 2 * 3),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_distribution_agrees_with_icepool(text, expected):
    dice = [die for term in parse(text).roll(highest).terms for die in term.dice]
    every_roll = product(*(range(1, die.sides + 1) for die in dice))
    totals = Counter(roll(text, *faces).total for faces in every_roll)
    assert icepool.Die(totals).equals(expected, simplify=True)
