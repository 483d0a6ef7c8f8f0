import re

import pytest

from systems.d20.approvals.forms import REASONS
from systems.d20.models import Approval
from tests.checks.taps import accept, ask, fresh, house_rules, latest, leave_with, offer, roll
from tests.refusals import errors, refusal, status
from tests.tables import Person, sd


def test_just_talk_rolls_at_once_for_free_and_says_so(table, dice):
    dice.load(12)
    roll(table, table.player, table.ilse, "Negotiation", target=table.captain, stakes="talk")
    assert "just talk: no effect on the scene" in latest(table.other)
    assert not Approval.objects.exists()
    assert sd(table.ilse) == 6


def test_what_matters_waits_between_the_player_and_the_gm(table):
    before = table.other.sees()
    ask(table, note="Let us cross")
    card = table.gm.sees()
    assert "6/6 Negotiation against Toll Captain Let us cross" in card
    assert "DC 14 (Influence 14) 60%" in card
    assert "Free 1 SD 2 SD No roll needed Decline" in card
    assert "1 waiting" in table.gm.sees("cast")
    assert "Waiting for the GM" in table.player.sees()
    assert table.other.sees() == before


@pytest.mark.parametrize("fee", [0, 1, 2])
def test_the_player_pays_the_fee_as_they_roll(table, dice, fee):
    request = ask(table)
    offer(table, request, fee)
    assert sd(table.ilse) == 6
    assert (f"Pay {fee} SD and roll" if fee else "Roll for free") in table.player.sees()
    dice.load(9)
    accept(table, request, fee)
    assert latest(table.other).endswith("+2 proficient · against their Influence 14 Success")
    assert sd(table.ilse) == 6 - fee
    assert "No roll is waiting" in table.gm.sees()


def test_the_player_is_given_the_reason(table):
    offer(table, ask(table), 1, reason=REASONS[1])
    assert "because it gets past a true threat" in table.player.sees()


@pytest.mark.parametrize(
    ("terms", "goal"),
    [
        ({"target_ability": "Wisdom"}, "DC 15 (Wisdom 15)"),
        ({"aim": "untargeted", "dc_shift": "-2"}, "DC 12 (untargeted, GM −2)"),
        ({"dc": 18}, "DC 18 (set by the GM)"),
        ({"edge": "advantage"}, "advantage 5 5"),
    ],
)
def test_the_gm_sets_the_terms(table, dice, terms, goal):
    request = ask(table)
    offer(table, request, 0, **terms)
    dice.always(5)
    accept(table, request, 0)
    assert goal in latest(table.gm)


def test_the_gms_advantage_and_the_players_disadvantage_leave_one_die(table, dice):
    request = ask(table, edge="disadvantage")
    offer(table, request, 0, edge="advantage")
    dice.load(9)
    accept(table, request, 0)
    assert "advantage and disadvantage cancel 9 +3" in latest(table.player)


@pytest.mark.parametrize(("rules", "strained"), [((), True), (("fee_outside_cap",), False)])
def test_a_fee_counts_toward_the_cap_unless_by_house_rule(table, dice, rules, strained):
    house_rules(table, *rules)
    request = ask(table, sd_cost=1)
    offer(table, request, 2)
    dice.load(9)
    accept(table, request, 3)
    assert ("strain +1" in latest(table.player)) == strained
    assert sd(table.ilse) == 3


def test_the_gm_names_a_fee_that_nobody_asked_for(table, dice):
    roll(table, table.gm, table.ilse, "Deception", target=table.captain, fee=2)
    assert sd(table.ilse) == 6
    dice.load(10)
    accept(table, Approval.objects.get(), 2)
    assert "rolled by the GM" not in latest(table.other)
    assert sd(table.ilse) == 4


@pytest.mark.parametrize(("fee", "terms"), [(2, {}), (1, {"dc": 30})])
def test_old_terms_cannot_be_accepted(table, fee, terms):
    request = ask(table)
    offer(table, request, 1)
    offer(table, request, fee, **terms)
    assert "terms have changed" in refusal(table.player, "accept", request, revision=1, price=1)


def test_an_offer_too_dear_stays_open_for_the_gm_to_lower(table, dice):
    leave_with(table, table.ilse, 1)
    request = ask(table)
    offer(table, request, 2)
    assert "Needs 2 SD; you have 1" in table.player.sees()
    assert "Ilse has 1" in refusal(table.player, "accept", request, revision=1, price=2)
    offer(table, request, 1)
    dice.load(9)
    accept(table, request, 1)
    assert sd(table.ilse) == 0


@pytest.mark.parametrize("offered", [False, True])
@pytest.mark.parametrize(
    ("who", "tap", "told"),
    [
        ("player", "withdraw", "Ilse withdrew"),
        ("gm", "decline", "the GM declined"),
        ("gm", "waive", "no roll"),
    ],
)
def test_closing_costs_nothing_and_a_late_tap_is_told_why(table, offered, who, tap, told):
    request = ask(table, sd_cost=1)
    if offered:
        offer(table, request, 2)
    seen, revision = table.other.feed(), fresh(request).revision
    getattr(table, who).do(tap, request, revision=revision)
    assert told.lower() in latest(table.player).lower()
    assert sd(table.ilse) == 6
    assert (table.other.feed() == seen) == (tap != "waive")
    late = [(table.player, "accept"), (table.player, "withdraw")]
    late += [(table.gm, name) for name in ("offer", "decline", "waive")]
    for person, name in late:
        answer = refusal(person, name, request, revision=revision, fee=1, price=3)
        assert told.lower() in answer.lower()


def test_two_gm_tabs_and_two_player_tabs_make_one_payment_and_one_roll(table, dice):
    request = ask(table)
    offer(table, request, 2)
    second_gm, second_tab = (Person(table.campaign, p.seat) for p in (table.gm, table.player))
    for tap in ("offer", "waive"):
        assert "just been offered at 2 SD" in refusal(second_gm, tap, request, revision=0, fee=1)
    dice.load(9)
    accept(table, request, 2)
    assert "has been rolled" in refusal(second_tab, "accept", request, revision=1, price=2)
    assert sd(table.ilse) == 4


def test_one_social_request_waits_at_a_time_and_blocks_no_other_roll(table, dice):
    ask(table)
    again = {"pick": table.pick("Deception"), "target": table.captain}
    assert "already has a social check waiting" in refusal(
        table.player, "roll", table.ilse, **again
    )
    dice.load(3, 4)
    roll(table, table.player, table.ilse, "Agility")
    table.player.do("roll", table.ilse, stakes="talk", **again)
    assert not dice.faces


@pytest.mark.parametrize(
    ("field", "typed"), [("fee", 3), ("fee", ""), ("dc", 100), ("reason", "whim"), ("aim", "up")]
)
def test_bad_terms_name_their_field(table, field, typed):
    terms = {"revision": 0, "fee": 1, field: typed}
    assert list(errors(table.gm, "offer", ask(table), **terms)) == [field]


@pytest.mark.parametrize(("what", "stakes"), [("Strength", "matters"), ("Negotiation", "talk")])
def test_only_a_social_check_that_matters_costs_a_fee(table, what, stakes):
    request = ask(table, what, "someone-else", stakes=stakes)
    assert "can cost a fee" in refusal(table.gm, "offer", request, revision=0, fee=1, dc=10)


def test_each_tap_belongs_to_one_seat(table):
    request = ask(table)
    offer(table, request, 1)
    terms = {"revision": 1, "price": 1, "fee": 0}
    for tap in ("offer", "waive", "decline"):
        assert status(table.player, tap, request, **terms) == 403
    for tap in ("accept", "withdraw"):
        assert status(table.gm, tap, request, **terms) == 403
        assert status(table.other, tap, request, **terms) == 404


def test_terms_that_a_contest_would_drop_are_refused(table):
    request = ask(table)
    assert list(errors(table.gm, "offer", request, revision=0, fee=0, contest=1, dc=12)) == [
        "contest"
    ]
    named = {"first": table.marrow, "target": table.captain, "ability": "Strength", "fee": 1}
    assert list(errors(table.gm, "name-contest", **named)) == ["ability"]


def test_a_contest_of_a_world_discipline_cannot_become_a_targeted_check(table):
    request = ask(table, "Athletics", "someone-else", contest=1)
    check = {"revision": 0, "fee": 0, "target_score": 12}
    assert "only on the world" in refusal(table.gm, "offer", request, **check)
    offer(table, request, 0, aim="untargeted")
    assert "DC 17 (untargeted)" in table.player.sees()


def test_the_gm_s_roll_for_a_player_has_no_free_boost(table):
    house_rules(table, "boost_any_check")
    assert list(errors(table.gm, "roll", table.ilse, pick="ability:Agility", boost=2)) == ["boost"]


def test_the_queue_keeps_its_order_as_its_cards_move_on(table):
    def order():
        return re.findall(r'id="queued-([0-9a-f]+)', table.gm.page().text)

    first = ask(table, target=table.marrow)
    roll(table, table.other, table.marrow, "Negotiation", target=table.captain)
    before = order()
    table.other.do("agree", first)
    assert order() == before
    offer(table, first, 1)
    assert order() == before
    assert (len(before), before[0]) == (2, first.key)
