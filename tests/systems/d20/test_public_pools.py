"""What each seat sees of Ilse's pool, once she has spent SD in private."""

import json
import random
import re
from importlib import import_module

import pytest
from django.apps import apps

from characters import ledger
from characters.models import Character, Movement
from tests.checks.taps import fresh, latest, roll
from tests.secrets.moves import rewrite
from tests.tables import d20_table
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


def test_a_database_that_kept_no_maxima_gives_the_same_pool(table, hidden):
    table.gm.do("restore-sd", characters=table.ilse)
    rewrite(table.gm, table.ilse, sd_max=9)
    spend(table, 3, "blind")
    table.gm.do("void", spend(table, 2))
    spend(table, 1)
    Movement.objects.update(maximum=0, asked=None)
    Character.objects.update(sd_unseen=0)
    import_module("characters.migrations.0008_public_pools").work_out_public_pools(apps, None)
    assert pools(table) == [2, 2, 5]
    ledger.recount(fresh(table.ilse))
    assert pools(table) == [2, 2, 5]


def test_a_refund_that_an_old_maximum_cut_short_invents_no_sd(table, dice):
    dice.always(4)
    paid = spend(table, 2)
    rewrite(table.gm, table.ilse, sd_max=4)
    table.gm.do("void", paid)
    rewrite(table.gm, table.ilse, sd_max=6)
    table.player.do("spend", table.ilse, amount=1, audience="private")
    file = json.loads(export(table.campaign))
    file["ledger"] = [line | {"maximum": None, "asked": None} for line in file["ledger"]]
    assert imported(json.dumps(file).encode()).characters.get(name="Ilse").sd_public == 4
    Character.objects.update(sd_unseen=0)
    import_module("characters.migrations.0008_public_pools").work_out_public_pools(apps, None)
    assert pools(table) == [3, 3, 4]


@pytest.mark.parametrize("seed", range(4))
def test_in_any_order_of_play_others_see_the_pool_of_a_twin_with_no_hidden_rolls(db, dice, seed):
    dice.always(4)
    chance, twins = random.Random(seed), (d20_table(), d20_table())
    both, only_first = [], []

    def overrule(table, entry):
        table.gm.do("undo-void" if fresh(entry).record.get("voided") else "void", entry)

    for _ in range(40):
        amount, least = chance.randint(1, 4), min(fresh(each.ilse).sd for each in twins)
        match chance.choice(["hide", "hide", "pay", "void", "void hidden", "gm", "gm", "maximum"]):
            case "hide" if amount <= least:
                only_first.append(spend(twins[0], amount, chance.choice(["private", "blind"])))
            case "pay" if amount <= least:
                both.append([spend(each, amount) for each in twins])
            case "void" if both:
                for each, entry in zip(twins, chance.choice(both), strict=True):
                    overrule(each, entry)
            case "void hidden" if only_first:
                overrule(twins[0], chance.choice(only_first))
            case "gm":
                tap = chance.choice(["restore-sd", "restore-sd", "take-sd"])
                for each in twins:
                    each.gm.post(tap, characters=each.ilse, amount=amount)
            case "maximum":
                for each in twins:
                    rewrite(each.gm, each.ilse, sd_max=2 + 2 * amount)
        assert fresh(twins[0].ilse).sd_public == fresh(twins[1].ilse).sd
    first, second = ((t.other.feed(), t.other.sees("ledger", t.ilse)) for t in twins)
    assert only_first
    assert first == second
    copy = imported(export(twins[0].campaign)).characters.get(name="Ilse")
    assert copy.sd_public == fresh(twins[1].ilse).sd
