"""An NPC's numbers, and an NPC who is off stage."""

import pytest

from tests import tables
from tests.secrets.moves import (
    NO_SUCH_KEY,
    accept,
    call,
    called,
    every_score,
    lock,
    newest_character,
    offer,
    rewrite,
    roll,
)
from tests.secrets.twins import Twins

pytestmark = [pytest.mark.django_db, pytest.mark.walk]


def test_an_npcs_scores_do_not_show_in_checks_against_it(dice):
    def script(t, score):
        yield rewrite(t.gm, t.captain, **every_score(score))
        dice.load(19, 2, 18, 19, 1)
        for cost in (3, 0):
            yield roll(
                t, t.player, t.ilse, "attack", target=t.captain, ability="Agility", sd_cost=cost
            )
        yield t.gm.do("correct", t.last_roll(), version=1, score=14)
        yield t.gm.do("void", t.last_roll())
        yield roll(t, t.player, t.ilse, "Deception", target=t.captain, stakes="talk")
        yield roll(t, t.player, t.ilse, "Negotiation", target=t.captain)
        yield offer(t, t.ilse, 2, dc_shift=score - 12)
        yield t.player.refused("roll", t.ilse, pick=t.pick("Wisdom"), target=t.captain, sd_cost=9)
        yield accept(t.player, t.ilse)
        yield call(t, "Strength", t.ilse, target=t.captain)
        yield t.player.do("answer-call", called(t.ilse))

    Twins(script, (11, 15)).assert_kept()


def test_no_preview_says_that_a_passive_score_beats_an_npc(dice):
    def script(t, agility):
        yield rewrite(t.gm, t.captain, agility=agility)
        yield call(t, "Perception", t.marrow, target=t.captain)

    Twins(script, (16, 17), "other").assert_kept()


def test_no_preview_says_that_an_npcs_score_is_blank(dice):
    def script(t, score):
        yield rewrite(t.gm, t.captain, **every_score(score))

    Twins(script, ("", 12)).assert_kept()


def test_an_npcs_rolls_show_only_their_totals_and_verdicts(dice):
    def script(t, secret):
        score, level, pool, cost, die, edge, formula = secret
        proficient = ["Strength", "Agility"]
        yield rewrite(
            t.gm, t.captain, **every_score(score), level=level, proficient=proficient, sd_max=pool
        )
        dice.always(die)
        terms = {"target": t.ilse, "ability": "Strength", "sd_cost": cost, "edge": edge}
        yield roll(t, t.gm, t.captain, "attack", **terms)
        yield t.gm.do("void", t.last_roll())
        yield t.gm.do("roll-again", t.captain)
        yield t.gm.do("spend", t.captain, amount=1 + cost % 2)
        yield t.gm.do("restore-sd", characters=[t.captain.key], amount=1)
        yield t.gm.do("take-sd", characters=[t.captain.key, t.marrow.key], amount=1)
        yield t.gm.do("send-line", text=formula, character=t.captain)
        yield t.gm.do("one-off", name="A guard", score=score, level=level, proficient=1, dc=score)
        yield roll(t, t.player, t.ilse, "Strength", target=t.captain, contest=1)
        yield lock(t, t.gm, t.captain, "Strength", edge=edge)
        dice.load(9)
        yield lock(t, t.player, t.ilse, "Strength")

    # Each comes to 19: 16 + 1 + 2, and 12 + 3 + 4.
    weak, strong = (12, 1, 6, 3, 16, "", "d20+3"), (16, 5, 5, 0, 12, "advantage", "d12+7")
    Twins(script, (weak, strong)).assert_kept()


def test_a_3d6_npcs_rolls_show_only_their_totals_and_verdicts(dice):
    def script(t, secret):
        score, ranks, difficulty, faces = secret
        yield rewrite(
            t.gm, t.captain, **every_score(score), **{f"ranks-{t.skill('Riding').key}": ranks}
        )
        dice.load(*faces, *faces)
        yield roll(t, t.gm, t.captain, "Riding", difficulty=difficulty)
        yield t.gm.do("one-off", name="A guard", ability=score, difficulty=difficulty)

    secrets = ((9, 0, 0, (1, 2, 6)), (18, 3, -1, (3, 3, 3)))
    Twins(script, secrets, make_table=tables.roll_under_table).assert_kept()


def test_an_npc_off_stage_leaves_no_trace(dice):
    dice.always(5)

    def script(t, exists):
        lurker = t.npc("Lurker", (12,) * 6, off_stage=True).key if exists else NO_SUCH_KEY
        yield
        if exists:
            t.gm.do("open-sheet", lurker)
            t.gm.do("duplicate-npc", lurker)
            roll(t, t.gm, lurker, "Strength", sd_cost=1)
            t.gm.do("void", t.last_roll())
            t.gm.do("send-line", text="2d6", character=lurker)
            t.gm.refused("send-line", text="Boo", character=lurker)
        yield
        t.player.page("sheet", lurker)
        t.player.page("history", character=lurker)
        t.player.page("fairness", character=lurker)
        t.player.post("roll", t.ilse, pick=t.pick("Strength"), target=lurker)
        t.player.get("preview", t.ilse, pick=t.pick("Strength"), target=lurker)
        t.player.post("send-line", text="Who's there?", character=lurker)
        yield
        yield t.gm.do("make-npc", name="Ferryman")
        yield rewrite(t.player, t.ilse, name="Lurker")
        yield t.character(t.other, "Wren", (10,) * 6)

    Twins(script, (False, True)).assert_kept()


def test_a_check_against_someone_off_stage_looks_like_any_hidden_dc(dice):
    dice.always(19)

    def script(t, exists):
        terms = {"target": t.npc("Lurker", (12,) * 6, off_stage=True)} if exists else {"hidden": 1}
        yield call(t, "Wisdom", t.ilse, t.marrow, **terms)
        yield t.player.do("answer-call", called(t.ilse))
        yield t.gm.do("void", t.last_roll())
        yield roll(t, t.gm, t.ilse, "Wisdom", audience="secret", **terms)
        yield t.gm.do("reveal", t.last_roll())
        if exists:
            t.gm.do("remove-character", terms["target"])
        else:
            t.gm.do("end-call", called(t.marrow).call)
        yield

    Twins(script, (False, True)).assert_kept()


def test_opening_a_sheet_does_not_open_the_secret_rolls_that_it_paid_for(dice):
    dice.always(5)

    def script(t, exists):
        if exists:
            roll(t, t.gm, t.captain, "Strength", audience="secret", sd_cost=2)
            t.gm.do("restore-sd", characters=[t.captain.key])
        yield t.gm.do("open-sheet", t.captain)

    Twins(script, (False, True)).assert_kept()


def test_a_copys_number_does_not_count_copies_off_stage(dice):
    def script(t, exists):
        if exists:
            t.gm.do("make-npc", name="Toll Captain 2", off_stage=1)
        yield t.gm.do("duplicate-npc", t.captain)
        assert newest_character(t).on_stage

    Twins(script, (False, True)).assert_kept()


def test_again_is_secret_after_a_roll_off_stage(dice):
    def script(t, die):
        dice.always(die)
        yield t.gm.do("off-stage", t.captain)
        yield roll(t, t.gm, t.captain, "Strength")
        yield t.gm.do("on-stage", t.captain)
        yield t.gm.do("roll-again", t.captain)

    Twins(script, (3, 18)).assert_kept()


def test_a_sheet_rewritten_off_stage_is_not_readable_on_its_return(dice):
    def script(t, score):
        yield t.gm.do("open-sheet", t.captain)
        yield t.gm.do("off-stage", t.captain)
        yield rewrite(t.gm, t.captain, strength=score)
        yield t.gm.do("on-stage", t.captain)

    Twins(script, (8, 18)).assert_kept()
