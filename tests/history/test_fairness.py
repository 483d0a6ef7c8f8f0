from tests.history.play import contest, roll, say


def throw(person, dice, faces, character="", sides=20):
    dice.load(*faces)
    return say(person, f"{len(faces)}d{sides}", character)


def test_nine_ones_in_a_hundred_are_within_what_chance_allows(table, dice):
    throw(table.player, dice, [1] * 9 + ([*range(20, 1, -1)] * 5)[:91])
    page = table.other.sees("fairness")
    assert "Face 1: 9 seen, 5 expected, and chance allows 0 to 13." in page
    assert "These 100 dice look fair: every count is within" in page


def test_a_loaded_die_is_laid_at_the_right_door(table, dice):
    throw(table.player, dice, [3] * 40, table.ilse, sides=6)
    throw(table.other, dice, [*range(1, 7)] * 7, table.marrow, sides=6)
    assert "the d6 shows 3 more often" in table.gm.sees("fairness", character=table.ilse.key)
    assert "42 dice look fair" in table.gm.sees("fairness", character=table.marrow.key)
    page = table.gm.sees("fairness")
    assert "Ilse 40 – Unusual Marrow 42 – Fair" in page
    assert "3 outside 47" in page


def test_an_empty_campaign_says_so(table):
    assert "no dice to count yet" in table.player.sees("fairness")


def test_successes_stand_against_the_sum_of_the_odds(roll_under, dice):
    dice.load(1, 2, 3, 4, 5, 1, 6, 2, 3)
    for _ in range(3):
        roll(roll_under, roll_under.player, roll_under.ilse, "Disguise")
    page = roll_under.other.sees("fairness")
    assert "Successes in 3 checks Seen 3 Expected 2.5" in page  # 3 × 181/216
    assert "d6, rolled 9 times" in page
    assert "Ilse 9 3 of 3 2.5 expected Too few" in page


def test_dropped_rerolled_and_contest_dice_count_and_a_contest_has_no_odds(table, dice):
    dice.load(2, 19, 1, 7)
    roll(table, table.player, table.ilse, edge="advantage")
    say(table.player, "1d20ro1")
    contest(table, 15, 5)
    page = table.other.sees("fairness")
    assert "d20, rolled 6 times" in page
    assert "Successes in 1 check " in page


def test_overruling_a_roll_does_not_change_what_the_dice_did(table, dice):
    dice.load(10)
    entry = roll(table, table.player, table.ilse)
    before = table.other.sees("fairness")
    table.gm.do("correct", entry, version=1, score=13, dc=5)
    table.gm.do("void", entry)
    assert "Seen 0 Expected 0.3" in before
    assert table.other.sees("fairness") == before


def test_a_hidden_dc_gives_a_player_the_die_but_no_odds(table, dice):
    dice.load(10)
    roll(table, table.player, table.ilse, "attack", ability="Agility", target=table.captain)
    assert "d20, rolled 1 time" in table.player.sees("fairness")
    assert "Successes in" not in table.player.sees("fairness")
    assert "Successes in 1 check" in table.gm.sees("fairness")


def test_a_blind_die_counts_for_its_roller_once_revealed(table, dice):
    dice.load(17)
    entry = roll(table, table.player, table.ilse, audience="blind")
    assert "no dice to count" in table.player.sees("fairness")
    table.gm.do("reveal", entry)
    assert "d20, rolled 1 time" in table.player.sees("fairness")


def test_one_evening_can_be_looked_at_alone(table, dice):
    dice.always(2)
    say(table.player, "3d6", at="2026-05-01T20:00Z")
    say(table.player, "4d6", at="2026-05-08T20:00Z")
    assert "rolled 4 times" in table.player.sees("fairness", since="2026-05-08")
    assert table.player.page("fairness", since="Friday").status_code == 422


def test_many_sizes_and_huge_dice_make_a_page_of_bounded_length(table, dice):
    dice.always(1)
    say(table.player, "+".join(f"d{sides}" for sides in range(9986, 10_001)))
    page = table.player.sees("fairness")
    assert page.count("rolled 1 time") == 12
    assert "3 more sizes of die" in page
    assert "Face 1–500: 1 seen" in page


def test_characters_come_first_and_dice_with_few_rolls_are_folded_away(table, dice):
    throw(table.player, dice, [*range(1, 7)] * 5, table.ilse, sides=6)
    throw(table.player, dice, [4, 17], table.ilse)
    page = table.player.sees("fairness")
    order = [
        "look fair",
        "Each character",
        "d6, rolled",
        "Too few rolls to tell: d20 ",
        "d20, rolled",
    ]
    assert sorted(order, key=page.index) == order


def test_a_die_that_the_verdict_names_is_not_folded_away(table, dice):
    throw(table.player, dice, [20] * 12, table.ilse)
    page = table.player.sees("fairness")
    assert "hard to put down to chance" in page
    assert "Too few rolls to tell" not in page
