"""Hidden DCs, and rolls that are blind, private or secret."""

import pytest

from tests import tables
from tests.secrets.moves import NO_SUCH_KEY, accept, call, called, offer, request_of, rewrite, roll
from tests.secrets.twins import Twins

pytestmark = [pytest.mark.django_db, pytest.mark.walk]
both_systems = pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])


def test_a_hidden_dc_does_not_show(dice):
    def script(t, dc):
        dice.load(19, 1, 19, 2)
        yield call(t, "Wisdom", t.ilse, t.marrow, dc=dc, hidden=1)
        yield t.player.do("answer-call", called(t.ilse))
        yield t.other.do("answer-call", called(t.marrow))
        yield t.gm.do("correct", t.last_roll(), version=1, score=10, dc=dc + 1)
        yield roll(t, t.gm, t.ilse, "Influence", dc_shift=dc - 12, hidden=1)
        yield roll(t, t.player, t.ilse, "Strength", target="someone-else", stranger="the ferryman")
        yield offer(t, t.ilse, 0, target_score=dc)
        yield accept(t.player, t.ilse)

    Twins(script, (8, 17)).assert_kept()


def test_a_prompt_does_not_say_that_a_passive_score_beats_a_hidden_dc(dice):
    dice.always(4)

    def script(t, dc):
        roll(t, t.gm, t.marrow, "Perception", dc=dc, audience="secret")
        assert ("No roll needed" in t.gm.feed()[-1]) == (dc == 5)
        yield call(t, "Perception", t.marrow, dc=dc, hidden=1)
        yield t.gm.do("passive-check", skill=t.skill("Athletics"), dc=dc + 10)

    Twins(script, (5, 25), "other").assert_kept()


def test_a_hidden_3d6_difficulty_does_not_show(dice):
    def script(t, difficulty):
        dice.load(1, 2, 2, 6, 6, 5, 2, 2, 2)
        yield call(t, "Disguise", t.ilse, t.marrow, difficulty=difficulty, hidden=1)
        yield t.player.do("answer-call", called(t.ilse))
        yield t.other.do("answer-call", called(t.marrow))
        yield t.gm.do("correct", t.last_roll(), version=1, ability=11, difficulty=difficulty - 2)
        yield roll(t, t.gm, t.ilse, "Wisdom", difficulty=difficulty, hidden=1)

    Twins(script, (-1, 3), make_table=tables.roll_under_table).assert_kept()


def blind_rolls(dice):
    def script(t, face):
        dice.always(face)
        yield roll(t, t.player, t.ilse, "Wisdom", audience="blind", sd_cost=1)
        yield t.gm.do("correct", t.last_roll(), version=1, score=20, ability=20)
        yield t.gm.do("void", t.last_roll())
        yield t.player.do("send-line", text="/br 4d6kh3", character=t.ilse)
        yield call(t, "Strength", t.ilse, audience="blind")
        yield t.player.do("answer-call", called(t.ilse))
        yield t.player.refused("answer-call", called(t.ilse))

    return script


@both_systems
def test_a_blind_roll_won_looks_like_one_lost(dice, make_table):
    Twins(blind_rolls(dice), (1, 20), make_table=make_table).assert_kept()


def test_a_blind_check_that_needs_no_roll_looks_like_any_other(dice):
    dice.always(3)

    def script(t, is_easy):
        yield rewrite(t.gm, t.captain, agility=10 if is_easy else 20)
        yield roll(
            t, t.other, t.marrow, "Perception", target=t.captain, audience="blind", sd_cost=1
        )
        assert ("No roll needed" in t.gm.feed()[-1]) == is_easy
        yield call(t, "Perception", t.marrow, dc=5 if is_easy else 25, audience="blind")
        yield t.other.do("answer-call", called(t.marrow))
        yield call(t, "Wisdom", t.marrow, audience="blind")
        yield t.gm.do("waive-called-roll" if is_easy else "answer-call", called(t.marrow))
        yield t.other.refused("answer-call", called(t.marrow))

    Twins(script, (True, False), "other").assert_kept()


@both_systems
def test_a_secret_roll_leaves_no_trace(dice, make_table):
    dice.always(4)

    def script(t, exists):
        key = NO_SUCH_KEY
        if exists:
            roll(t, t.gm, t.ilse, "Wisdom", audience="secret", sd_cost=2, target=t.captain)
            key = t.last_roll().key
            t.gm.do("correct", key, version=1, score=20, ability=20)
            t.gm.do("void", key)
            call(t, "Strength", t.ilse, t.marrow, audience="secret")
            roll(t, t.gm, t.captain, "Strength", audience="secret")
            t.gm.do("one-off", name="A guard", score=10, ability=10, audience="secret")
            t.gm.do("send-line", text="/sr d20", character=t.ilse)
            t.gm.do("send-line", text="/gmr d20")
        yield
        t.player.get("earlier", before=key)
        t.player.get("catch-up", after=key)
        t.player.get("history", before=key)
        t.player.post("reveal", key)
        # Her choices are still free, as they are until her first roll.
        yield rewrite(t.player, t.ilse, proficient=["Strength", "Agility"], level=2)
        yield t.player.do("send-line", text="d20", character=t.ilse)

    Twins(script, (False, True), make_table=make_table).assert_kept()


def test_a_long_run_of_secret_rolls_shortens_no_page_and_splits_no_frame(dice, monkeypatch):
    monkeypatch.setattr("campaigns.feed.PAGE_SIZE", 3)
    monkeypatch.setattr("campaigns.live.frames.MOST_TO_CATCH_UP", 4)
    dice.always(4)

    def script(t, count):
        for word in ("Before", "After"):
            t.other.do("send-line", text=word)
            for _ in range(count):
                t.gm.do("send-line", text="/sr d20")
        yield

    Twins(script, (0, 5)).assert_kept()


def test_another_players_private_and_blind_rolls_leave_no_trace(dice):
    dice.always(4)

    def script(t, exists):
        for audience, command in (("private", "/gmr"), ("blind", "/br")) * exists:
            roll(t, t.other, t.marrow, "Strength", audience=audience, target=t.ilse)
            t.gm.do("void", t.last_roll())
            t.other.do("send-line", text=f"{command} 2d6", character=t.marrow)
            call(t, "Wisdom", t.marrow, audience=audience)
            t.other.do("answer-call", called(t.marrow))
        yield

    Twins(script, (False, True)).assert_kept()


def test_another_players_request_leaves_no_trace_until_it_is_rolled(dice):
    def script(t, exists):
        def ask():
            roll(t, t.other, t.marrow, "Coercion", target=t.captain, note="Let us pass")

        for step in (
            ask,
            lambda: offer(t, t.marrow, 2),
            lambda: t.other.do("withdraw", request_of(t.marrow)),
            ask,
            lambda: t.gm.do("decline", request_of(t.marrow)),
            ask,
        ):
            yield exists and step()
        t.player.post("withdraw", request_of(t.marrow) if exists else NO_SUCH_KEY)

    Twins(script, (False, True)).assert_kept()


def test_the_twins_do_differ_for_the_gm(dice):
    assert Twins(blind_rolls(dice), (1, 20), "gm").difference


@pytest.mark.parametrize(
    ("terms", "reveal"),
    [({"audience": "blind"}, "reveal"), ({"hidden": 1}, "reveal-numbers")],
)
def test_the_twins_do_differ_for_the_player_after_a_reveal(dice, terms, reveal):
    dice.always(20)

    def script(t, dc):
        yield roll(t, t.gm, t.ilse, "Wisdom", dc=dc, **terms)
        yield t.gm.do(reveal, t.last_roll())

    difference = Twins(script, (8, 17)).difference
    assert "DC 8" in difference
    assert "DC 17" in difference
