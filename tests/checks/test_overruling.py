import re

import pytest

from tests.checks.taps import challenge, house_rules, latest, leave_with, lock, rewrite, roll
from tests.refusals import errors, refusal, status
from tests.tables import sd


@pytest.fixture
def climb(table, dice):
    """Ilse fails by one, and pays 2 of her 5 SD."""
    leave_with(table, table.ilse, 5)
    dice.load(15)
    roll(table, table.player, table.ilse, "Agility", sd_cost=2)
    return table.last_roll()


@pytest.fixture
def wrestle(table, dice):
    """Marrow beats Ilse 16 to 14."""
    first, second = challenge(table)
    dice.load(10, 12)
    lock(table, table.other, first, boost=1)
    lock(table, table.player, second, boost=2)
    return table.last_roll()


def test_voiding_refunds_once(table, climb):
    assert sd(table.ilse) == 3
    table.gm.do("void", climb)
    assert sd(table.ilse) == 5
    assert refusal(table.gm, "void", climb) == "That roll has already been voided."


def test_a_voided_roll_stays_in_the_feed_marked(table, climb):
    table.gm.do("void", climb)
    card, notice = table.other.feed()[-2:]
    assert "Voided by the GM 15 +1 Agility" in card
    assert notice == "The GM voided Ilse’s Agility. Ilse got 2 SD back."


def test_a_refund_stops_at_the_maximum(table, climb):
    table.gm.do("restore-sd", characters=table.ilse, amount=2)
    table.gm.do("void", climb)
    assert sd(table.ilse) == 6
    assert latest(table.other).endswith("Ilse got 1 SD back.")


def test_voiding_a_contest_refunds_both_sides(table, wrestle):
    table.gm.do("void", wrestle)
    assert (sd(table.marrow), sd(table.ilse)) == (6, 6)


def test_overruling_a_blind_roll_tells_its_roller_no_result_and_others_nothing(table, dice):
    before = table.other.feed()
    dice.load(17)
    roll(table, table.player, table.ilse, "Agility", audience="blind")
    entry = table.last_roll()
    table.gm.do("correct", entry, version=1, score=13, dc=19)
    table.gm.do("void", entry)
    assert not set("123456789") & set("".join(table.player.feed()[-3:]))
    assert table.other.feed() == before


def test_a_correction_keeps_the_dice_and_the_sd_and_shows_both_versions(table, climb):
    assert "Ilse, Agility: 16, failure." in table.gm.sees("correct", climb)
    table.gm.do("correct", climb, version=1, score=13, proficient=1)
    card, notice = table.other.feed()[-2:]
    assert card.endswith(
        "15 +1 Agility +2 proficient · DC 17 18 Success "
        "Corrected by the GM. Before: 15 +1 Agility · DC 17 16 Failure"
    )
    assert notice == "The GM corrected Ilse’s Agility: 18, success."
    table.gm.do("void", climb)
    assert sd(table.ilse) == 5


def test_a_correction_keeps_the_house_rules_of_its_day(table, climb):
    house_rules(table, "round_down")
    rewrite(table.ilse, Agility=20)
    table.gm.do("correct", climb, version=1, score=9, dc=15)
    assert latest(table.other).endswith("15, success.")


def test_advantage_can_be_taken_away_but_no_die_is_added(table, dice, climb):
    unchanged = refusal(table.gm, "correct", climb, version=1, score=13, edge="advantage")
    assert unchanged == "Those are the terms it already has."
    dice.load(3, 19)
    roll(table, table.player, table.ilse, "Agility", edge="advantage")
    table.gm.do("correct", table.last_roll(), version=1, score=13, edge="")
    assert latest(table.other).endswith("4, failure.")


def test_correcting_one_side_can_turn_a_contest(table, wrestle):
    table.gm.do("correct", wrestle, version=1, **{"row1-score": 16})
    assert latest(table.other).endswith("Contest: Marrow 16, Ilse 17, Ilse wins.")
    assert (sd(table.marrow), sd(table.ilse)) == (5, 4)


def test_both_sides_of_a_contest_are_corrected_at_once_or_not_at_all(table, wrestle):
    wrong = errors(table.gm, "correct", wrestle, version=1, score=41, **{"row1-score": "x"})
    assert list(wrong) == ["score", "row1-score"]
    assert "already has" in refusal(table.gm, "correct", wrestle, version=1)
    table.gm.do("correct", wrestle, version=1, score=20, proficient=1, **{"row1-score": 16})
    assert latest(table.other).endswith("Contest: Marrow 18, Ilse 17, Marrow wins.")


def test_correcting_a_3d6_roll(roll_under, dice):
    dice.always(4)
    roll(roll_under, roll_under.player, roll_under.ilse, "Strength")
    roll_under.gm.do("correct", roll_under.last_roll(), version=1, ability=10, difficulty=1)
    assert latest(roll_under.other).endswith("12, success.")


def test_a_stale_or_bad_correction_changes_nothing(table, climb):
    assert list(errors(table.gm, "correct", climb, version=1, score=41)) == ["score"]
    table.gm.do("correct", climb, version=1, score=14)
    assert "just been corrected" in refusal(table.gm, "correct", climb, version=1, score=15)
    table.gm.do("void", climb)
    assert "has been voided" in refusal(table.gm, "correct", climb, version=2, score=15)


def test_what_has_no_terms_or_no_dice_can_only_be_voided(table, dice):
    dice.load(4)
    table.player.do("send-line", text="d6")
    free = table.last_roll()
    roll(table, table.other, table.marrow, "Perception")
    for entry in (free, table.last_roll()):
        assert "You can void this" in refusal(table.gm, "correct", entry, version=1, score=10)
        table.gm.do("void", entry)


@pytest.mark.parametrize("tap", ["void", "correct", "reveal", "reveal-numbers"])
def test_only_the_gm_overrules(table, climb, tap):
    assert status(table.player, tap, climb, version=1, score=20) == 403


def test_a_corrected_contest_names_its_earlier_rows(table, dice):
    dice.load(10, 10)
    for person, side in zip((table.other, table.player), challenge(table), strict=True):
        lock(table, person, side)
    table.gm.do("correct", table.last_roll(), version=1, score=20)
    earlier = table.player.feed()[-2].partition("Before:")[2]
    assert re.search("Marrow Strength .* Ilse Strength ", earlier)
