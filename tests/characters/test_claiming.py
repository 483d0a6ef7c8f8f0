import pytest

from tests.characters.sheets import D20, make
from tests.checks.taps import ask, call, fresh, latest
from tests.refusals import errors, refusal, status


@pytest.fixture
def wren(table):
    return make(table.gm, name="Wren", sd_max=9, **D20)


def test_the_first_to_claim_a_prepared_character_plays_it(table, wren):
    cy = table.join("Cy")
    assert "Claim Wren" in cy.sees()
    cy.do("claim", wren)
    assert (fresh(wren).seat, fresh(wren).sd) == (cy.seat, 9)
    assert latest(table.other) == "Cy now plays Wren."
    assert refusal(table.other, "claim", wren) == "Cy has already claimed Wren."


def test_nobody_rolls_for_an_unclaimed_character_or_claims_an_npc(table, wren):
    assert status(table.player, "roll", wren, pick="ability:Wisdom") == 403
    assert status(table.player, "claim", table.captain) == 404


def test_the_gm_hands_a_character_over(table):
    table.gm.do("hand-over", table.ilse, player=table.other.seat)
    assert latest(table.player) == "Ben now plays Ilse."
    assert status(table.player, "spend", table.ilse, amount=1) == 403
    assert "already Ben’s" in refusal(table.gm, "hand-over", table.ilse, player=table.other.seat)
    assert list(errors(table.gm, "hand-over", table.ilse, player="gone")) == ["player"]
    table.gm.do("hand-over", table.ilse, player="")
    assert latest(table.player) == "Ilse is free to claim."


def test_a_player_removes_only_their_own_character_and_frees_its_name(table):
    assert status(table.other, "remove-character", table.ilse) == 403
    table.player.do("remove-character", table.ilse)
    assert latest(table.other) == "Ana removed Ilse from the party."
    assert status(table.player, "roll", table.ilse, pick="ability:Wisdom") == 404
    assert make(table.player, name="Ilse", **D20) != table.ilse


def test_a_player_gives_back_the_wrong_character_for_another_to_claim(table, wren):
    table.player.do("claim", wren)
    assert "Give back" in table.player.sees("edit-sheet", wren)
    assert status(table.other, "give-back", wren) == 403
    table.player.do("give-back", wren)
    assert latest(table.other) == "Ana gave back Wren, who is free to claim."
    assert status(table.player, "roll", wren, pick="ability:Wisdom") == 403
    assert status(table.gm, "give-back", wren) == 403
    table.other.do("claim", wren)


def test_giving_back_closes_what_the_player_had_asked_for(table):
    request = ask(table)
    table.player.do("give-back", table.ilse)
    assert "Ilse changed hands" in refusal(table.gm, "decline", request)


def test_giving_back_dodges_no_called_roll(table, dice):
    [called] = call(table, "Athletics", table.ilse)
    table.player.do("give-back", table.ilse)
    table.player.do("claim", table.ilse)
    dice.load(10)
    table.player.do("answer-call", called)
    assert latest(table.other).startswith("Ilse Athletics")


def test_a_character_just_made_claimed_or_handed_over_is_the_current_one(table, wren):
    seat = table.player.seat
    assert make(table.player, name="Odo", **D20).key == fresh(seat).playing
    table.player.do("claim", wren)
    assert fresh(seat).playing == wren.key
    table.gm.do("hand-over", table.marrow, player=seat)
    assert fresh(seat).playing == table.marrow.key
