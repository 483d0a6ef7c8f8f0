"""What was waiting on a character or a discipline is closed when that changes or goes."""

import pytest

from checks.models import Call
from systems.d20.models import Approval, Contest
from tests.characters.sheets import save
from tests.checks.taps import accept, ask, call, held, latest, lock, offer, roll, social_contest
from tests.refusals import refusal
from tests.tables import sd

BARGAINING = {"name": "Bargaining", "ability": "Influence", "aim": "T"}
DEPARTURES = {
    "Ilse was removed": lambda t: t.gm.do("remove-character", t.ilse),
    "Ilse changed hands": lambda t: t.gm.do("hand-over", t.ilse, player=t.other.seat),
    "changed hands": lambda t: t.gm.do("remove-member", t.player.seat),
    "Toll Captain was removed": lambda t: t.gm.do("remove-character", t.captain),
    "Toll Captain left the scene": lambda t: t.gm.do("off-stage", t.captain),
    "the GM removed Negotiation": lambda t: t.gm.do("remove-skill", t.skill("Negotiation")),
    "the GM changed Negotiation": lambda t: t.gm.do(
        "change-skill", t.skill("Negotiation"), **BARGAINING
    ),
}


@pytest.mark.parametrize("why", DEPARTURES)
def test_everything_closes_unpaid_and_old_rolls_stay_readable(table, dice, why):
    dice.load(10)
    roll(table, table.player, table.ilse, "Negotiation", target=table.captain, stakes="talk")
    old_roll = latest(table.other)
    first, second = social_contest(table, 1)
    lock(table, table.player, first, "Negotiation", boost=1)
    request = ask(table)
    offer(table, request, 2)
    [called] = call(table, "Negotiation", table.ilse, target=table.captain)

    DEPARTURES[why](table)

    assert why in refusal(table.gm, "decline", request)
    assert why in refusal(table.gm, "lock", second, pick="ability:Wisdom")
    assert "Too late" in refusal(table.gm, "answer-call", called)
    assert (sd(table.ilse), held(table.ilse)) == (6, 0)
    assert old_roll in table.other.feed()
    assert "Waiting for" not in table.gm.sees().replace("Waiting for you", "", 1)  # the heading


def test_what_waits_on_something_else_stays(table):
    social_contest(table, 1)
    ask(table)
    call(table, "Negotiation", table.ilse, target=table.captain)
    table.gm.do("remove-skill", table.skill("Deception"))
    table.gm.do("remove-character", table.marrow)
    assert [kind.objects.latest("pk").is_open for kind in (Approval, Contest, Call)] == [True] * 3


def test_a_changed_score_or_capital_closes_nothing(table, dice):
    request = ask(table)
    offer(table, request, 1)
    save(table.gm, table.captain, name="Toll captain", strength=18)
    dice.load(10)
    accept(table, request, 1)
    assert latest(table.other).startswith("Ilse Negotiation against Toll captain")


def test_renaming_closes_nothing_and_what_waits_takes_the_new_names(table, dice):
    first, second = social_contest(table, 1)
    lock(table, table.player, first, "Negotiation", boost=1)
    request = ask(table)
    offer(table, request, 2)
    [called] = call(table, "Negotiation", table.ilse, target=table.captain)

    save(table.player, table.ilse, name="Vixen")
    save(table.gm, table.captain, name="Orsk")

    dice.always(10)
    since = len(table.other.feed())
    accept(table, request, 2)
    table.player.do("answer-call", called)
    lock(table, table.gm, second, "Wisdom")
    rolls = table.other.feed()[since:]
    assert len(rolls) == 3
    assert all("Vixen" in each and "Orsk" in each and "Ilse" not in each for each in rolls)


def test_a_player_is_told_why_their_called_roll_went(table):
    call(table, "Athletics", table.ilse)
    table.gm.do("hand-over", table.ilse, player=table.other.seat)
    assert "Ilse’s called roll was skipped: Ilse changed hands." in table.player.sees()
