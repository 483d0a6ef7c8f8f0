"""A player adds fields of their own, or a GM's, to each form that they may send."""

import pytest

from characters.models import Character
from tests.secrets.moves import (
    accept,
    call,
    called,
    lock,
    newest_character,
    offer,
    request_of,
    rewrite,
    roll,
    sheet_fields,
    side_of,
)
from tests.secrets.twins import Twins
from tests.tables import roll_under_table, sd

# What the GM's forms take, and what the sheet and the rules call their numbers.
FORGED = {
    **dict.fromkeys(("score", "total", "die", "dice", "level", "bonus", "ranks"), 20),
    **dict.fromkeys(("proficient", "trivial", "hidden", "waived", "passive", "by_gm"), "on"),
    **dict.fromkeys(("sd", "sd_max", "sd_free", "swaps", "skill_modifier"), 9),
    **{"dc": 1, "dc_shift": -10, "target_score": 1, "fee": 0, "aim": "untargeted"},
}


def assert_no_effect(script, **options):
    twins = Twins(script, ({}, FORGED), "gm", **options)
    assert not twins.difference, twins.difference


@pytest.mark.walk
def test_forged_fields_change_no_d20_roll(db, dice):
    dice.always(8)

    def script(t, forged):
        yield roll(t, t.player, t.ilse, "Athletics", sd_cost=1, **forged)
        yield roll(t, t.player, t.ilse, "attack", ability="Agility", target=t.captain, **forged)
        yield roll(t, t.player, t.ilse, "Coercion", target=t.captain, **forged)
        yield offer(t, t.ilse, 2)
        yield t.player.do("accept", request_of(t.ilse), revision=1, price=2, **forged)
        yield call(t, "Lore", t.ilse, edge="disadvantage", audience="blind")
        swap = {"pick": t.pick("Deception"), "audience": "public"} if forged else {}
        yield t.player.do("answer-call", called(t.ilse), **forged, **swap)
        yield roll(t, t.player, t.ilse, "Strength", target=t.captain, contest=1, **forged)
        yield lock(t, t.player, t.ilse, "Strength", boost=1, **forged)
        yield lock(t, t.gm, t.captain, "Strength")
        yield t.player.do("spend", t.ilse, amount=1, **forged)
        assert sd(t.ilse) == 1

    assert_no_effect(script)


@pytest.mark.walk
def test_forged_fields_change_no_3d6_roll(db, dice):
    dice.always(4)

    def script(t, forged):
        yield roll(t, t.player, t.ilse, "Running", **forged)
        yield call(t, "Running", t.ilse, difficulty=-5)
        easier = {"difficulty": 10, "ability": "Dexterity"} if forged else {}
        yield t.player.do("answer-call", called(t.ilse), **forged, **easier)

    assert_no_effect(script, make_table=roll_under_table)


def test_a_discipline_cannot_borrow_a_proficient_ability(table, dice):
    dice.always(10)
    roll(table, table.player, table.ilse, "Athletics", ability="Influence")
    assert table.last_roll().facts["results"][0]["total"] == 11


@pytest.mark.parametrize(
    "claim",
    [
        {"proficient": ["Wisdom", "Influence", "Agility"]},
        {"proficient": ["Wisdom", "Agility"]},
        {"proficient": ["Wisdom"]},
        {"disciplines": ["Deception", "Negotiation", "Stealth"]},
        {"disciplines": ["Deception", "Stealth"]},
        {"disciplines": ["Deception"]},
        {"disciplines": ["Deception", "Negotiation", "Stealth"], "level": 5, "swaps": 3},
    ],
    ids=str,
)
def test_a_sheet_that_has_rolled_takes_no_further_choice(table, dice, claim):
    dice.always(10)
    roll(table, table.player, table.ilse, "Strength")
    if "disciplines" in claim:
        claim = claim | {"disciplines": [table.skill(name).key for name in claim["disciplines"]]}
    before = sheet_fields(table.ilse)
    table.player.refused("edit-sheet", table.ilse, **before | claim)
    assert sheet_fields(table.ilse) == before


def test_choices_made_at_a_high_level_do_not_survive_a_drop(table):
    many = [skill.key for skill in table.campaign.skills.all()[:6]]
    rewrite(table.player, table.ilse, level=20, disciplines=many)
    assert "Level 1 allows 2" in table.player.refused(
        "edit-sheet", table.ilse, **sheet_fields(table.ilse, level=1)
    )


def test_no_sheet_gives_a_player_sd(table):
    table.player.do("spend", table.ilse, amount=4)
    greedy = {"sd": 20, "sd_max": 20, "sd_held": -5, "is_npc": "on", "swaps": 5}
    rewrite(table.player, table.ilse, **greedy)
    table.player.do("new-character", **sheet_fields(table.ilse, name="Wren", **greedy))
    pools = Character.objects.filter(pk__in=[table.ilse.pk, newest_character(table).pk])
    assert list(pools.values_list("sd", "sd_max", "is_npc", "swaps")) == [
        (2, 6, False, 0),
        (6, 6, False, 0),
    ]


def test_held_sd_can_be_spent_nowhere_else(table):
    t = table
    t.player.do("spend", t.ilse, amount=4)
    roll(t, t.player, t.ilse, "Negotiation", target=t.captain)
    offer(t, t.ilse, 1)
    for _ in range(2):
        roll(t, t.player, t.ilse, "Strength", target=t.captain, contest=1)
    first = t.campaign.contests.earliest("pk").sides.earliest("pk")
    t.player.do("lock", first, pick=t.pick("Strength"), boost=2)
    for refusal in (
        t.player.refused("spend", t.ilse, amount=1),
        t.player.refused("roll", t.ilse, pick=t.pick("Strength"), sd_cost=1),
        t.player.refused("accept", request_of(t.ilse), revision=1, price=1),
        t.player.refused("lock", side_of(t.ilse), pick=t.pick("Strength"), boost=1),
    ):
        assert "has 0 that are not held" in refusal


def test_a_boost_needs_the_house_rule_on_a_called_roll_too(table):
    call(table, "Strength", table.ilse)
    assert "Only a contest" in table.player.refused("answer-call", called(table.ilse), boost=1)


def test_a_player_cannot_roll_in_secret(table):
    table.player.refused("roll", table.ilse, pick=table.pick("Strength"), audience="secret")
    table.player.refused("send-line", text="/sr d20")
    assert not table.campaign.entries.filter(audience="secret")


def test_an_unanswered_request_cannot_be_accepted_or_agreed_to_by_the_asker(table):
    for target in (table.captain, table.marrow):
        roll(table, table.player, table.ilse, "Negotiation", target=target)
        request = request_of(table.ilse)
        table.player.refused("accept", request, revision=0, price=0)
        table.player.refused("agree", request)
        table.player.do("withdraw", request)


def test_consent_does_not_stand_in_for_the_gms_price(table):
    roll(table, table.player, table.ilse, "Negotiation", target=table.marrow)
    table.other.do("agree", request_of(table.ilse))
    refusal = table.player.refused("accept", request_of(table.ilse), revision=0, price=0)
    assert "has not answered yet" in refusal


def test_a_contest_let_through_as_strength_cannot_be_rolled_with_influence(table):
    ferryman = {"target": "someone-else", "stranger": "the ferryman"}
    roll(table, table.player, table.ilse, "Strength", contest=1, **ferryman)
    offer(table, table.ilse, 0, contest=1)
    accept(table.player, table.ilse)
    refusal = table.player.refused("lock", side_of(table.ilse), pick=table.pick("Negotiation"))
    assert "social" in refusal
