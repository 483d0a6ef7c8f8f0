import re

import pytest

from systems.d20.models import Approval, Contest
from tests.checks.taps import (
    accept,
    ask,
    challenge,
    fresh,
    held,
    latest,
    leave_with,
    lock,
    offer,
    rewrite,
    roll,
    sides,
    social_contest,
)
from tests.refusals import errors, refusal, status
from tests.tables import sd
from tests.transfer import moving


def test_a_tie_is_a_stalemate_and_the_boost_is_spent(table, dice):
    rewrite(table.ilse, Strength=14)
    first, second = challenge(table)
    lock(table, table.other, first, boost=1)
    dice.load(10, 14)
    lock(table, table.player, second)
    assert latest(table.player).count("16 Stalemate") == 2
    assert (sd(table.marrow), held(table.marrow), sd(table.ilse)) == (5, 0, 6)


def test_each_side_has_its_own_pick_advantage_and_boost(table, dice):
    first, second = challenge(table)
    lock(table, table.player, second, "Deception", boost=2, edge="advantage")
    dice.load(10, 2, 12)
    lock(table, table.other, first, "Athletics", modifier=1, modifier_label="high ground")
    assert "10 +1 Agility +2 proficient +1 high ground 14 Loses" in latest(table.other)
    assert "2 12 +3 Influence +2 proficient +2 boost 19 Wins" in latest(table.other)
    assert (sd(table.marrow), sd(table.ilse)) == (6, 4)


def test_others_see_only_ready_whatever_the_boost(table):
    first, _ = challenge(table)

    def seen_with(boost):
        lock(table, table.other, first, boost=boost)
        seen = [
            table.player.sees(),
            table.gm.sees(),
            table.gm.sees("view-as", table.other.seat),
            table.gm.sees("ledger", table.marrow),
        ]
        assert f"Your boost of {boost} SD is sealed" in table.other.sees()
        table.other.do("unlock", first)
        return seen

    unboosted = seen_with(0)
    assert seen_with(2) == unboosted
    assert "Marrow ready" in unboosted[0]


def test_held_sd_cannot_be_spent_until_unlocked(table):
    leave_with(table, table.marrow, 2)
    first, _ = challenge(table)
    lock(table, table.other, first, boost=2)
    assert "has 0 that are not held" in refusal(table.other, "spend", table.marrow, amount=1)
    refusal(table.other, "roll", table.marrow, pick="ability:Wisdom", sd_cost=1)
    elsewhere, _ = challenge(table, table.captain)
    assert list(errors(table.other, "lock", elsewhere, pick="ability:Wisdom", boost=1)) == ["boost"]
    table.other.do("unlock", first)
    table.other.do("spend", table.marrow, amount=2)
    assert sd(table.marrow) == 0


def test_the_boost_stops_at_the_cap_and_says_why(table):
    first, _ = challenge(table)
    assert "0 SD 1 SD 2 SD Past the cap of 2" in table.other.sees()
    assert errors(table.other, "lock", first, pick="ability:Strength", boost=3) == {
        "boost": "Past 2 SD, strain takes back all that a boost adds."
    }


def test_a_social_contest_is_priced_first_and_its_fee_held(table, dice):
    first, second = social_contest(table, 2)
    assert (sd(table.ilse), held(table.ilse)) == (6, 2)
    bid = {"pick": table.pick("Negotiation"), "boost": 1}
    assert "Past 0 SD" in refusal(table.player, "lock", first, **bid)
    lock(table, table.player, first, "Negotiation")
    table.player.do("unlock", first)
    assert held(table.ilse) == 2
    lock(table, table.player, first, "Negotiation")
    dice.load(12, 13)
    lock(table, table.gm, second, "Influence", boost=1)
    assert latest(table.other).endswith("17 Wins Toll Captain Influence 16 Loses")
    assert (sd(table.ilse), held(table.ilse), sd(table.captain)) == (4, 0, 5)


def test_the_card_for_a_contest_gives_the_score_but_no_odds(table):
    ask(table, contest=1)
    assert "their Influence is 14" in table.gm.sees()
    assert "%" not in table.gm.sees()


def test_the_gm_makes_a_request_a_contest_even_with_a_stranger(table, dice):
    request = ask(table, target="someone-else", stranger="the ferryman")
    offer(table, request, 1, contest=1, edge="disadvantage")
    accept(table, request, 1)
    first, second = sides()
    lock(table, table.player, first, "Negotiation")
    assert errors(table.gm, "lock", second, pick="ability:Wisdom") == {
        "score": "Type the Wisdom of the ferryman."
    }
    dice.load(20, 2, 10)
    lock(table, table.gm, second, "Wisdom", score=12)
    assert latest(table.other).endswith("7 Loses the ferryman Wisdom 11 Wins")
    assert fresh(second).character.scores == {"Wisdom": 12}


@pytest.mark.parametrize("fee", ["", 1])
def test_the_gm_cannot_start_one_against_someone_with_no_sheet(table, fee):
    aimed = {"pick": "ability:Influence", "target": "someone-else", "stranger": "the ferryman"}
    assert errors(table.gm, "roll", table.ilse, contest=1, fee=fee, **aimed) == {
        "stranger": "Add the ferryman as an NPC first: a name is enough."
    }


def test_a_contest_that_the_gm_names_with_a_fee_is_offered_first(table):
    named = {"first": table.ilse, "target": table.captain, "ability": "Influence"}
    table.gm.do("name-contest", fee=1, **named)
    assert (Contest.objects.count(), held(table.ilse)) == (0, 0)
    accept(table, Approval.objects.get(), 1)
    assert (Contest.objects.count(), held(table.ilse)) == (1, 1)


def test_an_npc_may_open_with_influence_and_resisting_is_free(table, dice):
    table.gm.do("name-contest", first=table.captain, target=table.ilse, ability="Strength")
    first, second = sides()
    lock(table, table.gm, first, "Coercion")
    dice.load(10, 10)
    lock(table, table.player, second, "Influence")
    assert latest(table.player).endswith("15 Wins")
    assert sd(table.ilse) == 6


@pytest.mark.parametrize(
    ("who", "place", "why"),
    [("player", 0, "Ilse withdrew"), ("other", 1, "Marrow refused"), ("gm", 1, "GM cancelled it")],
)
def test_leaving_frees_everything_held(table, who, place, why):
    both = social_contest(table, 1, table.marrow)
    lock(table, table.player, both[0], "Negotiation", boost=1)
    assert held(table.ilse) == 2
    getattr(table, who).do("leave-contest", both[place])
    assert why in latest(table.player)
    assert (sd(table.ilse), held(table.ilse)) == (6, 0)
    for tap in ("lock", "unlock", "leave-contest"):
        assert why in refusal(table.player, tap, both[0], pick="ability:Strength")


def test_the_gm_rolls_for_an_absent_player_with_no_boost_and_no_fee(table, dice):
    first, second = social_contest(table, 2)
    assert "no boost" in refusal(table.gm, "lock", first, pick="ability:Influence", boost=1)
    dice.load(10, 10)
    lock(table, table.gm, first, "Negotiation")
    lock(table, table.gm, second)
    assert "Ilse Negotiation rolled by the GM" in latest(table.player)
    assert (sd(table.ilse), held(table.ilse)) == (6, 0)


def test_a_player_who_comes_back_in_time_takes_their_side_back(table):
    first, _ = challenge(table)
    lock(table, table.gm, first)
    table.other.do("unlock", first)
    lock(table, table.other, first, boost=1)
    assert status(table.gm, "unlock", first) == 403


@pytest.mark.parametrize(("left", "stays_open"), [(2, True), (1, False)])
def test_taking_sd_that_are_held_cancels_the_contest(table, left, stays_open):
    first, _ = challenge(table)
    lock(table, table.other, first, boost=2)
    leave_with(table, table.marrow, left)
    assert Contest.objects.get().is_open == stays_open
    assert (sd(table.marrow), held(table.marrow)) == (left, 2 * stays_open)


def test_repeated_taps_are_told_what_happened(table, dice):
    first, second = challenge(table)
    bid = {"pick": "ability:Strength", "boost": 1}
    assert refusal(table.other, "unlock", first) == "Marrow is not locked in."
    table.other.do("lock", first, **bid)
    assert refusal(table.other, "lock", first, **bid) == "Marrow has already locked in."
    dice.load(5, 6)
    table.player.do("lock", second, **bid)
    assert "has been rolled" in refusal(table.player, "lock", second, **bid)
    assert "has been rolled" in refusal(table.other, "unlock", first)


@pytest.mark.parametrize("tap", ["lock", "unlock", "leave-contest"])
def test_a_side_is_only_its_own_players(table, tap):
    first, _ = challenge(table)
    assert status(table.player, tap, first, pick="ability:Strength") == 403


def test_only_so_many_contests_wait_for_one_character(table, monkeypatch):
    monkeypatch.setattr("campaigns.limits.OPEN_CONTESTS_A_CHARACTER", 1)
    challenge(table)
    named = {"first": table.captain, "target": table.ilse, "ability": "Strength"}
    assert "Ilse has too many contests" in refusal(table.gm, "name-contest", **named)


def test_taking_sd_cancels_only_the_contests_that_no_longer_fit(table):
    for _ in range(3):
        lock(table, table.other, challenge(table)[0], boost=2)
    table.gm.do("take-sd", characters=[table.ilse.key, table.marrow.key], amount=3)
    assert list(Contest.objects.values_list("is_open", flat=True)) == [True, False, False]
    assert (sd(table.marrow), held(table.marrow)) == (3, 2)


def test_a_locked_card_says_what_was_locked_and_unlocking_keeps_it(table):
    side, _ = challenge(table)
    lock(table, table.other, side, "Athletics", edge="advantage", modifier=-1, boost=1)
    locked = "Athletics , advantage, −1 modifier. Your boost of 1 SD is sealed."
    assert locked in table.other.sees()
    table.other.do("unlock", side)
    page = table.other.page().text
    card = page[page.index(f'id="bid-{side.key}"') :]
    assert f'value="{table.pick("Athletics")}" selected' in card
    assert 'name="modifier" value="-1"' in card
    assert re.search(r'name="boost" value="1" checked.*value="advantage"[^>]* checked', card, re.S)


def test_removing_its_opening_discipline_ends_it_after_an_unlock_too(table):
    side, _ = challenge(table, what="Brute force")
    lock(table, table.other, side, "Strength")
    table.other.do("unlock", side)
    table.gm.do("remove-skill", table.skill("Brute force"))
    assert not Contest.objects.get().is_open


def test_again_does_not_open_a_contest_that_is_still_waiting(table):
    roll(table, table.gm, table.captain, "Strength", target=table.ilse, contest=1)
    assert "already waiting" in refusal(table.gm, "roll-again", table.captain)
    table.gm.do("leave-contest", sides()[0])
    table.gm.do("roll-again", table.captain)
    assert Contest.objects.filter(is_open=True).count() == 1


def test_a_stranger_is_on_stage_only_for_a_contest_that_goes_ahead_and_is_made_once(table, dice):
    def start(**terms):
        request = ask(table, target="someone-else", stranger="the ferryman")
        offer(table, request, 0, contest=1, **terms)
        accept(table, request, 0)
        return sides()

    first, _ = start(asked_ability="Influence", asked_score=12)
    table.player.do("leave-contest", first)
    ferryman = table.campaign.characters.get(name="the ferryman")
    assert (ferryman.on_stage, ferryman.scores) == (False, {"Influence": 12})

    first, second = start()
    dice.load(10, 10)
    lock(table, table.player, first, "Negotiation")
    lock(table, table.gm, second, "Influence")
    table.player.do("leave-contest", start()[0])
    assert table.campaign.characters.get(name="the ferryman").on_stage


def test_a_contest_offered_against_a_stranger_survives_export_and_import(table):
    offer(table, ask(table, target="someone-else", stranger="the ferryman"), 0, contest=1)
    copy = moving.imported(moving.export(table.campaign))
    moving.sit(copy, "Ana").do("accept", copy.approvals.get(), revision=0, price=0)
    assert str(copy.contests.get()) == "Ilse and the ferryman"


def test_whoever_bids_for_both_sides_has_one_main_button(table):
    def main_buttons():
        return re.findall(r'class="primary">Lock in ([^<]+)', table.gm.page().text)

    guard = table.npc("Guard")
    table.gm.do("name-contest", first=table.captain, target=guard, ability="Strength")
    assert main_buttons() == ["Toll Captain"]
    lock(table, table.gm, sides()[0])
    assert main_buttons() == ["Guard"]


def test_why_it_is_off_is_not_folded_away_and_a_gms_own_character_refuses_like_any(table):
    _, hers = challenge(table)
    table.gm.do("promote", table.player.seat)
    table.player.do("leave-contest", hers)
    assert latest(table.other).endswith("is off: Ilse refused.")
    opening = re.search(f'<article id="e-{table.last_entry().key}"[^>]*', table.other.page().text)
    assert "data-routine" not in opening[0]
