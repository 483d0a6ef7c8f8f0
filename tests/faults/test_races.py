import shutil
from collections import Counter

import pytest

from tests.faults.game import SEATS, all_at_once, on_one_process, on_two_processes
from tests.services import Redis


@pytest.fixture(scope="module", params=["laptop", "pair"])
def running(request, tmp_path_factory, demo_folder):
    """A race harms no server, so all of them are run on the same ones."""
    data_dir = shutil.copytree(demo_folder, tmp_path_factory.mktemp("races") / "data")
    if request.param == "laptop":
        with on_one_process(data_dir) as game:
            yield game
    else:
        database = request.getfixturevalue("postgres").copy()
        with (
            Redis() as redis,
            on_two_processes(data_dir, DATABASE_URL=database, REDIS_URL=redis.url) as game,
        ):
            yield game


@pytest.fixture
def game(running):
    """Ilse has all her SD."""
    running.gm.act("sd/restore/", characters=running.characters["Ilse"])
    return running


def statuses(replies):
    return Counter(reply.status for reply in replies)


def test_300_simultaneous_rolls_all_arrive_in_one_order(game):
    assert statuses(all_at_once(game.roll, SEATS[1:] * 100)) == {204: 300}
    game.verify()


def test_one_form_sent_50_times_at_once_rolls_once(game):
    before = game.sd("Ilse")
    replies = all_at_once(
        lambda tab: game.roll("Ilse", "one-form", tab, sd_cost=1), game.everywhere("Ilse", 50)
    )
    assert statuses(replies) == {204: 50}
    assert game.sd("Ilse") == before - 1
    game.verify()


def test_of_50_attempts_to_spend_the_last_sd_one_wins(game):
    spend, rolls = f"characters/{game.characters['Ilse']}/spend/", game.stored().total()
    assert game.browsers["Ilse"].act(spend, amount=game.sd("Ilse") - 1).status == 204
    replies = all_at_once(
        lambda tab: game.roll("Ilse", browser=tab, sd_cost=1), game.everywhere("Ilse", 50)
    )
    assert statuses(replies) == {204: 1, 422: 49}
    assert (game.sd("Ilse"), game.stored().total()) == (0, rolls + 1)
    game.verify()


def test_of_50_attempts_to_accept_one_offer_one_pays(game):
    before = game.sd("Ilse")
    [(skill,)] = game.rows(
        "SELECT s.key FROM characters_skill s JOIN campaigns_campaign c ON c.id = s.campaign_id "
        "WHERE s.name = 'Negotiation' AND c.system = 'd20'"
    )
    game.roll("Ilse", pick=f"skill:{skill}", target=game.characters["Toll Captain"])
    [(key, revision)] = game.rows("SELECT key, revision FROM d20_approval")
    assert game.gm.act(f"requests/{key}/offer/", revision=revision, fee=2).status == 204
    [(revision,)] = game.rows("SELECT revision FROM d20_approval")
    replies = all_at_once(
        lambda tab: tab.act(f"requests/{key}/accept/", revision=revision, price=2),
        game.everywhere("Ilse", 50),
    )
    assert statuses(replies) == {204: 1, 422: 49}
    assert game.sd("Ilse") == before - 2
    game.verify()


def test_of_50_attempts_to_void_one_roll_one_refunds(game):
    before = game.sd("Ilse")
    for _ in range(2):  # two payments, so that a second refund would have room to show
        game.roll("Ilse", sd_cost=1)
    key = game.visible_to("Ilse")[-1]
    replies = all_at_once(lambda tab: tab.act(f"rolls/{key}/void/"), game.everywhere("GM", 50))
    assert statuses(replies) == {204: 1, 422: 49}
    assert game.sd("Ilse") == before - 1
    game.verify()
