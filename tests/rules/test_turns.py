from collections import Counter
from random import Random

import pytest

from rules.turns import NOBODY, STEPS_BACK, Order, ranked

ALL = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def at(who, places="ABC"):
    order = Order.of(places)
    while order.turn.who != who:
        order = order.next(ALL)
    return order


def turns(order, count, ready=ALL):
    taken = []
    for _ in range(count):
        order = order.next(ready)
        taken.append(f"{order.turn.who}{order.turn.round}")
    return " ".join(taken)


def test_the_turn_goes_round():
    assert turns(Order.of("ABC"), 7) == "A1 B1 C1 A2 B2 C2 A3"


def test_a_change_ahead_of_the_turn_leaves_the_next_one_alone():
    assert turns(at("B").remove("A"), 2) == "C1 B2"
    assert turns(at("B").add("D", before="A"), 3) == "C1 D2 A2"


def test_someone_added_further_down_goes_this_round():
    assert turns(at("B").add("D", before="C"), 3) == "D1 C1 A2"


def test_removing_the_last_on_their_turn_leads_to_the_next_round():
    assert turns(at("C").remove("C"), 1) == "A2"


def test_moving_someone_gives_them_no_second_turn_and_takes_none():
    assert turns(at("B").move("A"), 4) == "C1 B2 C2 A2"
    assert turns(at("B").move("C", before="A"), 3) == "C1 C2 A2"
    assert turns(at("A").move("A"), 3) == "B1 C1 B2"


def test_one_who_is_passed_over_waits_for_the_next_round():
    assert turns(at("A", "ABCD").next("ACD"), 3) == "D1 A2 B2"


def test_with_nobody_ready_there_is_no_next():
    assert at("B").next("") is None
    assert Order.of("").next(ALL) is None


def test_a_jump_goes_on_from_there_and_back_undoes_it():
    assert turns(at("C").jump("A"), 3) == "B1 C1 A2"
    assert at("A").jump("C").back() == at("A")


def test_back_crosses_rounds_and_stops_at_the_first_turn():
    assert at("C").next(ALL).back() == at("C")
    assert at("A").back() is None


def test_only_so_many_steps_back_are_kept():
    order = at("A")
    for _ in range(STEPS_BACK + 5):
        order = order.next(ALL)
    assert len(order.earlier) == STEPS_BACK


def test_who_is_coming_leaves_out_the_unready():
    assert at("B", "ABCD").coming("ABD") == ("D", "A")


def test_ties_keep_the_order_listed():
    totals = {"A": 5, "B": 9, "C": 5, "D": 9}
    assert ranked(totals, low_first=False) == ("B", "D", "A", "C")
    assert ranked(totals, low_first=True) == ("A", "C", "B", "D")


def shared(who):
    return at(who, ["A", "BCD", "E"])


def test_those_who_share_a_place_end_their_turns_in_any_order():
    assert shared("B").acting == ("B", "C", "D")
    assert turns(shared("B").take("D"), 4) == "B1 C1 E1 A2"
    assert shared("B").take("D").next(ALL).back().turn.who == "D"


def test_a_shared_place_moves_whole_and_nobody_lands_inside_it():
    assert shared("A").move("C").places == tuple("AEBCD")
    assert shared("A").move("E", before="C").places == tuple("AEBCD")
    assert shared("A").add("F", before="D").places == tuple("AFBCDE")
    assert turns(shared("B").move("E", before="A"), 4) == "C1 D1 E1 E2"


def test_a_newcomer_to_a_shared_place_goes_unless_it_has_passed():
    assert turns(shared("D").join("F", "B"), 2) == "F1 E1"
    assert turns(shared("E").join("F", "B"), 5) == "A2 B2 C2 D2 F2"


def test_a_jump_within_a_shared_place_doubles_no_other_turn():
    assert turns(shared("D").jump("B"), 2) == "D1 E1"
    assert turns(shared("A").jump("C"), 3) == "B1 D1 E1"


def test_back_returns_to_the_last_rounds_lineup_and_keeps_the_new_one():
    rolled = at("C").with_lineup("CAB").next(ALL)
    assert (rolled.places, rolled.back().places) == (tuple("CAB"), tuple("ABC"))
    assert at("C").lacks_lineup(ALL)
    assert not rolled.back().lacks_lineup(ALL)
    assert rolled.back().next(ALL) == rolled


@pytest.mark.parametrize("rolls_again", [False, True])
@pytest.mark.parametrize("places", ["ABCD", ["A", "BCD"], ["AB", "CD"]], ids=str)
@pytest.mark.parametrize("seed", range(2))
def test_nobodys_turn_is_skipped_or_doubled(seed, places, rolls_again):
    """A tally on paper, which knows nothing of places, is kept beside the order."""
    random, rounds_checked = Random(seed), 0
    steps = ["next"] * 7 + ["back", "back", "move", "move", "add", "join", "take", "remove", "fall"]
    for _ in range(20):
        order, played = at("A", places), [(1, "A")]
        joined, newcomers = dict.fromkeys("ABCD", 0), list(ALL[4:])
        down, excused, rolled_for = set(), set(), set()
        for _ in range(80):
            step = random.choice(steps)
            someone, before = random.choice(order.places), random.choice((*order.places, NOBODY))
            is_spare = bool(set(order.places) - down - {someone})
            if step in ("add", "join") and newcomers:
                new = newcomers.pop()
                joined[new] = order.turn.round
                order = order.add(new, before) if step == "add" else order.join(new, someone)
            elif step == "move":
                order = order.move(someone, before)
            elif step == "take":
                order = order.take(random.choice(order.acting))
                played[-1] = (order.turn.round, order.turn.who)
            elif step == "fall" and is_spare:
                down ^= {someone}
            elif step == "remove" and is_spare:
                order = order.remove(someone)
                played = [turn for turn in played if turn[1] != someone]
            elif step == "back" and order.back():
                order = order.back()
                played.pop()
            if step == "next" or not order.turn.who:
                ready, was = set(order.places) - down, order.turn.round
                if rolls_again and order.lacks_lineup(ready):
                    assert was not in rolled_for
                    rolled_for.add(was)
                    order = order.with_lineup(random.sample(order.by_place, len(order.by_place)))
                order = order.next(ready)
                played.append((order.turn.round, order.turn.who))
                excused |= {(number, name) for name in down for number in (was, order.turn.round)}
                assert order.turn.who in ready

            assert played[-1] == (order.turn.round, order.turn.who)
            assert max(Counter(played).values()) == 1
            assert sum(order.by_place, ()) == order.places, "a shared place has come apart"
            for name in order.places:
                for number in range(joined[name] + 1, order.turn.round):
                    assert (number, name) in played or (number, name) in excused
                    rounds_checked += 1
    assert rounds_checked > 1000
