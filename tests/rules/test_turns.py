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


@pytest.mark.parametrize("seed", range(5))
def test_nobodys_turn_is_skipped_or_doubled(seed):
    """A tally on paper, which knows nothing of places, is kept beside the order."""
    random, rounds_checked = Random(seed), 0
    for _ in range(40):
        order, played = at("A", "ABCD"), [(1, "A")]
        joined, newcomers = dict.fromkeys("ABCD", 0), list(ALL[4:])
        for _ in range(80):
            step = random.choice(["next"] * 4 + ["back", "back", "move", "move", "add", "remove"])
            someone, before = random.choice(order.places), random.choice((*order.places, NOBODY))
            if step == "add" and newcomers:
                joined[newcomers[-1]] = order.turn.round
                order = order.add(newcomers.pop(), before)
            elif step == "move" and someone != before:
                order = order.move(someone, before)
            elif step == "remove" and len(order.places) > 1:
                order = order.remove(someone)
                played = [turn for turn in played if turn[1] != someone]
            elif step == "back" and order.back():
                order = order.back()
                played.pop()
            if step == "next" or not order.turn.who:
                order = order.next(ALL)
                played.append((order.turn.round, order.turn.who))

            assert played[-1] == (order.turn.round, order.turn.who)
            assert max(Counter(played).values()) == 1
            for name in order.places:
                for number in range(joined[name] + 1, order.turn.round):
                    assert (number, name) in played
                    rounds_checked += 1
    assert rounds_checked > 1000
