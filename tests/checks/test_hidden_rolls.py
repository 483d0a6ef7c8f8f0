import re

import pytest

from campaigns import feed
from tests.checks.taps import call, fresh, latest, preview, roll
from tests.refusals import errors, refusal


@pytest.mark.parametrize(
    ("audience", "roller", "other"),
    [
        ("public", "18 Success", True),
        ("private", "18 Success", False),
        ("blind", "Only the GM sees the result.", False),
    ],
)
def test_who_sees_a_roll(table, dice, audience, roller, other):
    before = table.other.feed()
    dice.load(17)
    roll(table, table.player, table.ilse, "Agility", audience=audience)
    assert latest(table.player).endswith(roller)
    assert "18 Success" in latest(table.gm)
    assert (table.other.feed() != before) == other


def test_privacy_covers_checks_attacks_and_free_dice(table, dice):
    before = table.other.sees()
    dice.always(5)
    roll(table, table.player, table.ilse, "Agility", audience="private")
    attack = {"ability": "Agility", "target": table.marrow, "audience": "private"}
    roll(table, table.player, table.ilse, "attack", **attack)
    table.player.do("send-line", text="/gmr 2d6", character=table.ilse)
    assert [" private " in entry for entry in table.player.feed()[-3:]] == [True] * 3
    assert table.other.sees() == before


def test_a_blind_roll_is_the_same_bytes_won_lost_or_passive(table, dice):
    def received():
        roll(table, table.other, table.marrow, "Perception", audience="blind")
        article = feed.page(table.campaign, table.other.seat.viewer).articles[-1]
        return re.sub(r'(id|data-at|datetime)="[^"]*"', "", article)

    passive = received()
    assert "No roll needed" in latest(table.gm)
    table.gm.do("stress")
    dice.load(17, 1)
    assert received() == received() == passive
    assert "17" not in passive


def test_a_blind_preview_does_not_say_that_no_roll_is_needed(table):
    look = (table, table.other, table.marrow, "Perception")
    assert "No roll needed" in preview(*look)
    assert "No roll needed" not in preview(*look, audience="blind")


def test_a_secret_roll_for_a_player_leaves_no_trace(table, dice):
    before = table.player.sees(), table.player.sees("sheet", table.ilse)
    dice.load(17, 3)
    roll(table, table.gm, table.ilse, "Perception", audience="secret", sd_cost=1)
    call(table, "Perception", table.ilse, audience="secret")
    assert "4 Failure" in latest(table.gm)
    assert (table.player.sees(), table.player.sees("sheet", table.ilse)) == before
    assert not fresh(table.ilse).has_rolled


@pytest.mark.parametrize("audience", ["private", "blind", "secret"])
def test_the_gm_reveals_a_roll_once(table, dice, audience):
    dice.load(17)
    roll(table, table.gm, table.ilse, "Agility", audience=audience)
    entry = table.last_roll()
    assert refusal(table.gm, "reveal-numbers", entry) == "Reveal the roll itself first."
    table.gm.do("reveal", entry)
    card, notice = table.other.feed()[-2:]
    assert card.endswith("17 +1 Agility · DC 17 18 Success")
    assert notice == "The GM revealed Ilse’s Agility: 18, success."
    assert refusal(table.gm, "reveal", entry) == "That roll is already public."


def test_an_npcs_numbers_stay_back_until_revealed_too(table, dice):
    dice.load(17)
    roll(table, table.gm, table.captain, "Agility", audience="secret")
    entry = table.last_roll()
    table.gm.do("reveal", entry)
    assert table.player.feed()[-2] == "Toll Captain Agility 19 Success"
    table.gm.do("reveal-numbers", entry)
    assert table.player.feed()[-3] == "Toll Captain Agility 17 +2 Agility · DC 16 19 Success"
    assert "already see" in refusal(table.gm, "reveal-numbers", entry)


def test_whatever_an_npc_does_off_stage_is_secret(table, dice):
    lurker, before = table.npc("Lurker", (12,), off_stage=True), table.player.sees()
    dice.always(3)
    roll(table, table.gm, lurker, "Strength", audience="public")
    table.gm.do("send-line", text="2d6", character=lurker)
    table.gm.do("spend", lurker, amount=1)
    assert list(errors(table.gm, "send-line", text="boo", character=lurker)) == ["text"]
    assert table.player.sees() == before


def test_revealing_the_numbers_names_nobody_who_is_off_stage(table, dice):
    assassin = table.npc("Assassin", (10, 18), off_stage=True)
    [called] = call(table, "Perception", table.ilse, target=assassin)
    dice.load(9)
    table.player.do("answer-call", called)
    table.gm.do("reveal-numbers", table.last_roll())
    assert "DC 18" in table.player.sees()
    assert "Assassin" not in table.player.sees()


def test_view_as_says_that_it_shows_private_rolls(table):
    assert "Ana’s private rolls too" in table.gm.sees("view-as", table.player.seat)
