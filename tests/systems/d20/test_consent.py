import pytest

from systems.d20.models import Approval
from tests.checks.taps import accept, ask, latest, lock, offer, roll, sides, social_contest
from tests.refusals import errors, refusal, status
from tests.tables import sd


def test_a_social_check_on_a_player_needs_consent_then_a_price(table, dice):
    request = ask(table, target=table.marrow)
    assert "Ilse asks your consent" in table.other.sees()
    assert "not agreed yet" in refusal(table.gm, "offer", request, revision=0, fee=0)
    table.other.do("agree", request)
    assert "not answered" in refusal(table.player, "accept", request, revision=0, price=0)
    offer(table, request, 1)
    dice.load(10)
    accept(table, request, 1)
    assert "not binding" in latest(table.other)
    assert sd(table.ilse) == 5


@pytest.mark.parametrize(
    ("what", "terms", "price"),
    [("charm", {"ability": "Knowledge", "sd_cost": 2}, 2), ("Deception", {"stakes": "talk"}, 0)],
)
def test_a_charm_or_small_talk_needs_consent_but_not_the_gm(table, dice, what, terms, price):
    request = ask(table, what, table.marrow, **terms)
    refusal(table.player, "accept", request, revision=0, price=price)
    table.other.do("agree", request)
    assert refusal(table.other, "disagree", request) == "You have already agreed."
    dice.load(10)
    accept(table, request, price)
    assert "not binding" in latest(table.other)
    assert sd(table.ilse) == 6 - price


def test_saying_no_closes_it_unpaid(table):
    request = ask(table, "charm", table.marrow, ability="Influence", sd_cost=2)
    table.other.do("disagree", request)
    assert "was not rolled: Marrow did not agree" in latest(table.player)
    assert sd(table.ilse) == 6


def test_only_the_targets_player_answers(table):
    request = ask(table, target=table.marrow)
    assert status(table.player, "agree", request) == status(table.gm, "agree", request) == 403
    assert status(table.join("Cy"), "agree", request) == 404


def test_the_gm_answers_for_someone_whom_nobody_plays(table):
    table.gm.do("hand-over", table.marrow, player="")
    table.gm.do("agree", ask(table, target=table.marrow))
    assert Approval.objects.get().stage == "pending"


def test_an_attack_needs_no_consent(table, dice):
    dice.load(12)
    roll(table, table.player, table.ilse, "attack", ability="Agility", target=table.marrow)
    assert latest(table.other).endswith("DC 13 (Agility 13) 13 Success")
    assert "not binding" not in latest(table.other)


def test_it_cannot_be_rolled_out_of_the_other_players_sight(table):
    sway = {"pick": table.pick("Deception"), "target": table.marrow}
    assert list(errors(table.player, "roll", table.ilse, audience="private", **sway)) == [
        "audience"
    ]


def test_the_gm_cannot_roll_it_or_call_it_past_the_other_player(table):
    sway = {"pick": table.pick("Deception"), "target": table.marrow}
    assert "needs the consent" in refusal(table.gm, "roll", table.ilse, **sway)
    assert "needs the consent" in refusal(table.gm, "call-roll", characters=table.ilse, **sway)


@pytest.mark.parametrize("tap", ["offer", "waive"])
def test_a_contest_nobody_agreed_to_cannot_become_a_check(table, tap):
    request = ask(table, target=table.marrow, contest=1)
    assert "has not agreed" in refusal(table.gm, tap, request, revision=0, fee=0)


def test_a_social_contest_is_accepted_only_by_the_challenged_player(table, dice):
    first, second = social_contest(table, 0, table.marrow)
    assert "own player" in refusal(table.gm, "lock", second, pick="ability:Wisdom")
    lock(table, table.player, first, "Negotiation")
    dice.load(10, 10)
    lock(table, table.other, second, "Wisdom")
    assert "not binding" in latest(table.other)


def test_the_gm_takes_the_side_of_someone_whom_nobody_plays(table, dice):
    table.gm.do("hand-over", table.marrow, player="")
    social_contest(table, 0, table.marrow)
    dice.load(10, 10)
    for person, side in zip((table.player, table.gm), sides(), strict=True):
        lock(table, person, side, "Influence")
    assert "rolled by the GM" in latest(table.player)


def test_consent_outlasts_the_gm_trying_it_as_a_contest(table):
    request = ask(table, target=table.marrow)
    table.other.do("agree", request)
    offer(table, request, 0, contest=1)
    offer(table, request, 0)
    assert "Roll for free" in table.player.sees()


def test_the_gm_s_roll_is_consent_for_someone_whom_nobody_plays(table, dice):
    pregen = table.character(table.gm, "Quill", (10,) * 6)
    dice.load(10)
    roll(table, table.gm, table.ilse, "Negotiation", target=pregen)
    assert "not binding" in latest(table.other)


@pytest.mark.parametrize(("stakes", "tag"), [("talk", "just talk"), ("matters", "it matters")])
def test_the_card_says_whether_it_is_just_talk(table, stakes, tag):
    ask(table, target=table.marrow, stakes=stakes)
    assert f"Ilse asks your consent {tag}" in table.other.sees()


def test_a_gms_offer_is_not_credited_to_the_player(table):
    roll(table, table.gm, table.ilse, "Negotiation", target=table.marrow, fee=1)
    assert "The GM asks your consent for Ilse" in table.other.sees()


@pytest.mark.parametrize("has_agreed", [False, True])
def test_whoever_was_asked_is_told_of_a_withdrawal(table, has_agreed):
    bystander, request = table.join("Cy"), ask(table, target=table.marrow)
    if has_agreed:
        table.other.do("agree", request)
    table.player.do("withdraw", request)
    assert "consent to Ilse’s roll is no longer needed: Ilse withdrew." in latest(table.other)
    assert "withdrew" not in bystander.sees()


def test_the_gms_consent_does_not_bind_whoever_claims_the_character(table, dice):
    quill = table.character(table.gm, "Quill", (10,) * 6)
    request = ask(table, target=quill)
    table.gm.do("agree", request)
    offer(table, request, 1)
    table.other.do("claim", quill)
    assert "not answered" in refusal(table.player, "accept", request, revision=1, price=1)
    table.other.do("agree", request)
    dice.load(10)
    accept(table, request, 1)
    assert "not binding" in latest(table.other)


def test_claiming_ones_own_target_needs_nobodys_consent(table):
    quill = table.character(table.gm, "Quill", (10,) * 6)
    ask(table, target=quill, stakes="talk")
    table.player.do("claim", quill)
    assert "Roll for free" in table.player.sees()


def test_the_gms_lock_does_not_bind_whoever_claims_the_character(table):
    quill = table.character(table.gm, "Quill", (10,) * 6)
    _, second = social_contest(table, 0, quill)
    lock(table, table.gm, second, "Wisdom")
    table.other.do("claim", quill)
    assert "Accept and lock in" in table.other.sees()


def test_nothing_waits_for_the_player_of_someone_whom_nobody_plays(table):
    dara = table.character(table.gm, "Dara", (10,) * 6)
    request = ask(table, target=dara)
    roll(table, table.other, table.marrow, "Strength", target=dara, contest=1)
    for person in (table.gm, table.player):
        assert "Dara’s player" not in person.sees()
    assert "Waiting for the GM" in table.player.sees()
    dashboard = table.gm.page().text
    assert dashboard.count(table.gm.url("agree", request)) == 1
    assert dashboard.count('class="prompt wants-tap"') == 2
