"""A secret changes nothing that a player can search, filter, count or download."""

import re

import pytest

from characters.actions import npcs
from tests.history.play import downloaded, found, roll, say


def everything_read_by(person, **query):
    pages = [person.page(name, **query).content.decode() for name in ("history", "fairness")]
    files = [downloaded(person, name, **query) for name in ("history-csv", "history-markdown")]
    return [re.sub(r'"csrf-token" content="\w+"', "", text) for text in pages + files]


def test_other_peoples_secrets_change_no_byte(table, dice):
    dice.always(12)
    roll(table, table.other, table.marrow)
    queries = [{}, {"q": "wraith"}, {"verdict": "failure"}, {"character": table.ilse.key}]
    before = [everything_read_by(table.other, **query) for query in queries]
    wraith = table.npc("Wraith", (10,) * 6, off_stage=True)
    roll(table, table.gm, wraith)
    roll(table, table.gm, table.ilse, audience="secret")
    roll(table, table.player, table.ilse, audience="private")
    table.gm.do("void", roll(table, table.player, table.ilse, audience="blind"))
    say(table.gm, "/sr 60d20 # wraith")
    assert [everything_read_by(table.other, **query) for query in queries] == before
    assert len(found(table.gm, q="wraith")) == 2


@pytest.mark.parametrize(
    "query", [{"verdict": "success"}, {"verdict": "failure"}, {"q": "success"}, {"q": "18"}]
)
def test_a_blind_roll_cannot_be_found_by_its_result(table, dice, query):
    dice.load(17, 2)
    for _ in range(2):
        roll(table, table.player, table.ilse, audience="blind")
    assert found(table.player, kind="check") == ["Ilse, Agility: rolled blind."] * 2
    assert not found(table.player, kind="check", **query)
    assert found(table.gm, kind="check", **query)


def test_a_hidden_dc_can_be_neither_searched_for_nor_downloaded(table, dice):
    dice.load(10)
    roll(table, table.player, table.ilse, "attack", ability="Agility", target=table.captain)
    assert not found(table.player, q="DC 14")
    assert found(table.gm, q="DC 14")
    for name in ("history-csv", "history-markdown"):
        assert "DC 14" not in downloaded(table.player, name)
        assert "DC 14" in downloaded(table.gm, name, secrets="on")


@pytest.mark.parametrize("name", ["history-csv", "history-markdown"])
def test_the_gms_first_download_is_what_the_whole_table_saw(table, dice, name):
    dice.always(12)
    roll(table, table.gm, table.captain)
    roll(table, table.player, table.ilse, audience="private")
    say(table.gm, "/sr 1d20 # wraith")
    assert downloaded(table.gm, name) == downloaded(table.other, name)
    assert downloaded(table.other, name, secrets="on") == downloaded(table.other, name)
    assert "wraith" in downloaded(table.gm, name, secrets="on")
    assert "with-secrets" in table.gm.page(name, secrets="on")["Content-Disposition"]


def test_an_npcs_die_is_not_counted_for_a_player(table, dice):
    dice.load(10)
    roll(table, table.gm, table.captain)
    assert "no dice to count" in table.player.sees("fairness", character=table.captain.key)
    assert "rolled 1 time" in table.gm.sees("fairness", character=table.captain.key)


def test_the_key_of_a_secret_is_answered_like_one_that_never_existed(table, dice):
    dice.load(3)
    secret = say(table.gm, "/sr 1d4")
    npcs.set_stage(table.gm.seat, table.captain.key, on_stage=False)
    for field, key in {"before": secret.key, "character": table.captain.key}.items():
        real, made_up = (table.player.page("history", **{field: k}) for k in (key, "0" * 16))
        assert real.status_code == made_up.status_code != 200
        assert b"Toll Captain" not in real.content


@pytest.mark.parametrize(
    "name", ["history", "history-csv", "history-markdown", "fairness", "rules"]
)
def test_a_stranger_finds_nothing(table, name):
    assert table.stranger.page(name).status_code == 404
