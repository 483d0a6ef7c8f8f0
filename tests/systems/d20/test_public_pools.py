"""What each seat sees of Ilse's pool, once she has spent SD in private."""

import json
import re

import pytest

from tests.checks.taps import fresh, latest, roll
from tests.transfer.moving import export, imported
from tests.turns.fights import start


def spend(table, cost, audience="public"):
    roll(table, table.player, table.ilse, "Lore", sd_cost=cost, audience=audience)
    return table.last_roll()


def in_her_row(person, table):
    page = person.page().content.decode()
    return int(re.search(rf'id="{table.ilse.row_id}".*?"(\d+) SD of', page, re.S)[1])


def pools(table):
    return [in_her_row(person, table) for person in (table.player, table.gm, table.other)]


@pytest.fixture
def hidden(table, dice):
    dice.always(4)
    return spend(table, 2, "private")


def test_her_player_and_the_gm_see_it_fall_and_the_others_once_it_is_revealed(table, hidden):
    assert pools(table) == [4, 4, 6]
    table.gm.do("reveal", hidden)
    assert pools(table) == [4, 4, 4]
    assert "−2 4 Starting pool" in table.other.sees("ledger", table.ilse)


def test_so_too_in_a_fight(table, hidden):
    start(table, table.ilse, table.marrow)
    assert pools(table) == [4, 4, 6]


@pytest.mark.parametrize("page", ["sheet", "ledger", "cast"])
def test_so_too_on_other_pages(table, hidden, page):
    things = [] if page == "cast" else [table.ilse]
    people = (table.player, table.gm, table.other)
    assert ["4/6" in person.sees(page, *things) for person in people] == [True, True, False]


def test_every_pool_on_her_own_page_is_the_real_one(table, hidden):
    assert table.player.page().content.decode().count('"6 SD of 6"') == 1  # Marrow's


def test_a_notice_gives_the_public_amount_and_she_is_told_the_real_one(table, hidden):
    spend(table, 1)
    table.gm.do("restore-sd", characters=table.ilse)
    assert latest(table.other) == "The GM restored 1 SD to Ilse."
    for person in (table.player, table.gm):
        assert "Counting hidden rolls, the GM restored 3 SD to Ilse." in latest(person)


def test_a_roll_revealed_after_a_rest_leaves_the_pool_full(table, hidden):
    table.gm.do("restore-sd", characters=table.ilse)
    table.gm.do("reveal", hidden)
    assert pools(table) == [6, 6, 6]


def test_a_void_that_returns_nothing_does_not_count_to_zero(table, dice):
    dice.always(4)
    entry = spend(table, 2)
    table.gm.do("restore-sd", characters=table.ilse)
    table.gm.do("void", entry)
    assert latest(table.other) == "The GM voided Ilse’s Lore. Ilse’s SD were already full."


def test_it_moves_with_the_campaign(table, hidden):
    table.gm.do("take-sd", characters=table.ilse, amount=5)
    table.gm.do("restore-sd", characters=table.ilse, amount=2)
    file = export(table.campaign)
    copy = imported(file)
    ilse = copy.characters.get(name="Ilse")
    assert (
        (ilse.sd, ilse.sd_public) == (2, 3) == (fresh(table.ilse).sd, fresh(table.ilse).sd_public)
    )
    assert json.loads(export(copy))["ledger"] == json.loads(file)["ledger"]


def test_a_file_that_kept_no_maxima_gives_the_same_pool(table, hidden):
    table.gm.do("restore-sd", characters=table.ilse)
    spend(table, 3, "blind")
    spend(table, 1)
    file = json.loads(export(table.campaign))
    for line in file["ledger"]:
        del line["maximum"]
        line.pop("asked", None)
    ilse = imported(json.dumps(file).encode()).characters.get(name="Ilse")
    assert (ilse.sd, ilse.sd_public) == (2, 5)
