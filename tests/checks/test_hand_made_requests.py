"""Fields that a player's form never shows gain that player nothing."""

import pytest

from systems.d20.models import Approval, Contest
from tests.checks.taps import accept, ask, call, challenge, latest, lock, offer, roll, sides
from tests.refusals import errors, refusal
from tests.tables import sd

GM_TERMS = {
    **{"fee": 0, "dc": 1, "dc_shift": -20, "aim": "untargeted", "target_score": 1},
    **{"trivial": 1, "proficient": 1, "score": 40, "level": 20, "by_gm": 1},
}


@pytest.mark.parametrize(
    ("what", "more"),
    [
        ("Negotiation", GM_TERMS),
        ("Negotiation", {"stakes": ""}),
        ("Negotiation", {"sd_cost": 1}),
        ("Negotiation", {"ability": "Strength"}),
        ("Negotiation", {"contest": 1}),
        ("Negotiation", {"audience": "blind"}),
        ("Influence", {"sd_cost": 2}),
        ("attack", {"ability": "Influence"}),
        ("charm", {"ability": "Influence", "sd_cost": 0}),
    ],
)
def test_a_social_check_that_matters_always_waits_for_the_gm(table, what, more):
    request = ask(table, what, **more)
    assert request.stage == "pending"
    assert not Contest.objects.exists()
    assert "not answered" in refusal(table.player, "accept", request, revision=0, price=0)


def test_a_spell_that_pays_its_own_cost_is_not_social(table, dice):
    dice.load(10)
    roll(
        table,
        table.player,
        table.ilse,
        "charm",
        ability="Influence",
        target=table.captain,
        sd_cost=1,
    )
    assert not Approval.objects.exists()
    assert sd(table.ilse) == 5


def test_a_social_discipline_cannot_dodge_its_target(table):
    dodge = {"pick": table.pick("Negotiation"), **GM_TERMS}
    assert list(errors(table.player, "roll", table.ilse, **dodge)) == ["target"]
    helping = {"target": table.captain, "helping": 1}
    assert list(errors(table.player, "roll", table.ilse, **dodge, **helping)) == ["helping"]


def test_a_roll_takes_its_numbers_from_the_sheet(table, dice):
    dice.load(10)
    roll(table, table.player, table.ilse, "Nature", ability="Influence", **GM_TERMS)
    assert latest(table.player) == "Ilse Nature 10 +0 Wisdom · DC 19 10 Failure"


def test_a_called_roll_keeps_the_gms_terms(table, dice):
    [called] = call(table, "Agility", table.ilse, dc=18)
    dice.load(10)
    table.player.do("answer-call", called, pick="ability:Influence", audience="private", **GM_TERMS)
    assert latest(table.other).endswith("+1 Agility · DC 18 (untargeted, set by the GM) 11 Failure")


def test_an_offer_is_accepted_only_at_its_price(table):
    request = ask(table)
    offer(table, request, 2)
    assert "takes 2 SD" in refusal(table.player, "accept", request, revision=1, price=0, fee=0)


def started_by_the_player(table):
    roll(table, table.player, table.ilse, "Strength", target=table.captain, contest=1)


def let_through_on_a_card(table):
    request = ask(table, "Strength", "someone-else", contest=1)
    offer(table, request, 0, contest=1)
    accept(table, request, 0)


def named_by_the_gm(table):
    table.gm.do("name-contest", first=table.ilse, target=table.captain, ability="Strength")


@pytest.mark.parametrize("start", [started_by_the_player, let_through_on_a_card, named_by_the_gm])
def test_a_contest_of_strength_cannot_turn_social_unpriced(table, start):
    start(table)
    assert "prices first" in refusal(
        table.player, "lock", sides()[0], pick=table.pick("Negotiation")
    )


def test_just_talk_cannot_shed_its_label_in_a_contest(table, dice):
    roll(
        table, table.player, table.ilse, "Deception", target=table.captain, contest=1, stakes="talk"
    )
    first, second = sides()
    dice.load(10, 10)
    lock(table, table.player, first, "Negotiation", stakes="matters")
    lock(table, table.gm, second)
    assert "just talk: no effect on the scene" in latest(table.other)


def test_no_negative_amount_makes_sd(table):
    first, _ = challenge(table)
    assert list(errors(table.other, "lock", first, pick="ability:Strength", boost=-2)) == ["boost"]
    assert list(errors(table.other, "spend", table.marrow, amount=-2)) == ["amount"]
    [called] = call(table, "Agility", table.marrow)
    assert list(errors(table.other, "answer-call", called, boost=2)) == ["boost"]
