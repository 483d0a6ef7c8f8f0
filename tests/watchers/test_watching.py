import logging
import re

import pytest

from campaigns import feed
from campaigns.panels import all_panels
from hosting.logs import WithoutTokens
from tests import tables
from tests.secrets.evening import evening
from tests.secrets.moves import roll
from tests.secrets.tabs import articles_in, panels_in
from tests.tables import text_of
from tests.transfer.moving import export
from tests.turns import fights
from tests.watchers.watching import Watcher, WatchersTab, link_of
from watchers import limits


def test_it_shows_the_public_feed_and_the_party_and_takes_no_seat(table, dice):
    dice.always(4)
    watcher, seats = Watcher(table), table.campaign.seats.count()
    roll(table, table.player, table.ilse, "Strength")
    roll(table, table.other, table.marrow, "Wisdom", audience="private")
    table.player.do("send-line", text="Well met")
    seen = text_of(watcher.page())
    assert all(words in seen for words in ("Strength", "Well met", "Marrow", "Toll Captain"))
    assert "Wisdom" not in seen
    assert table.campaign.seats.count() == seats
    assert watcher.url() in table.gm.page("members").text
    assert watcher.link.token not in table.player.page("members").text
    assert "made a watch link" in table.player.sees()


def test_the_news_of_a_link_is_never_folded_away(table):
    Watcher(table)
    *_, news = articles_in(table.player.page("room").text).values()
    assert "made a watch link" in news
    assert "data-routine" not in news


def test_it_shows_the_turn_order(table):
    watcher = Watcher(table)
    fights.start(table, table.marrow, table.captain)
    panels = panels_in(watcher.page().text)
    assert text_of(panels["turn"]) == "Round 1 Marrow then Toll Captain"
    assert re.search(
        "Turn order.*Marrow.*Toll Captain.*Not in the order.*Ilse", text_of(panels["stage"])
    )


def test_the_gms_own_browser_is_shown_no_more(table, dice):
    dice.always(4)
    watcher = Watcher(table)
    roll(table, table.gm, table.captain, "Strength")
    roll(table, table.gm, table.ilse, "Wisdom", audience="secret")
    for name in ("watch", "watch-stream"):
        gms, strangers = table.gm.client.get(watcher.url(name)).text, watcher.page(name).text
        assert (articles_in(gms), panels_in(gms)) == (articles_in(strangers), panels_in(strangers))


@pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])
@pytest.mark.walk
def test_all_evening_its_frames_add_up_to_a_fresh_page_with_nothing_to_send(db, dice, make_table):
    dice.always(4)
    table = make_table()
    watcher = Watcher(table)
    tab = WatchersTab(watcher, "watch")
    for _ in evening(table, say=lambda word: f"{word} <marquee>"):
        assert not re.search("<form|hx-post|href=|<marquee", tab.take_frame())
    page = watcher.page().text
    fresh = list(articles_in(page).items())
    assert list(tab.articles.items())[-len(fresh) :] == fresh
    assert tab.panels == panels_in(page)


def test_polling_sends_what_is_new_once_and_only_a_watchers_panels(table):
    watcher = Watcher(table)
    query = {"after": table.last_entry().key, "panels": ",".join([*all_panels(), "stage"])}
    table.player.do("send-line", text="Well met")
    reply = watcher.page("watch-catch-up", **query)
    assert list(articles_in(reply.text)) == [table.last_entry().key]
    assert set(panels_in(reply.text)) == {"name", "turn", "stage"}
    query |= {"after": table.last_entry().key, "hashes": reply["Panel-Hashes"]}
    assert watcher.page("watch-catch-up", **query).text == ""


def test_earlier_entries_can_be_read_but_not_from_a_hidden_one(table):
    watcher = Watcher(table)
    hidden = feed.announce(table.campaign, "The lurker stirs.", audience="secret")
    last = feed.announce(table.campaign, "Night falls.")
    earlier = text_of(watcher.page("watch-earlier", before=last.key))
    assert "Ana joined" in earlier
    assert "lurker" not in earlier
    assert watcher.page("watch-earlier", before=hidden.key).status_code == 404
    assert watcher.page("watch-catch-up", after=hidden.key).status_code == 205


@pytest.mark.parametrize("ending", ["replace-watch-link", "end-watch-link", "delete-campaign"])
def test_an_ended_link_shows_nothing(table, ending):
    watcher = Watcher(table)
    table.gm.do(ending, confirmation=table.campaign.name)
    for name in ("watch", "watch-stream"):
        reply = watcher.page(name)
        assert reply.status_code == 404
        assert "has ended" in reply.text
        assert table.campaign.name not in reply.text
    assert watcher.page("watch-earlier", before=table.last_entry().key).status_code == 404
    assert watcher.page("watch-catch-up").status_code == 404


def test_a_stale_tab_neither_replaces_a_link_nor_brings_one_back(table):
    first = Watcher(table).link
    table.gm.do("make-watch-link")
    assert link_of(table) == first
    table.gm.do("end-watch-link")
    assert "already been ended" in table.gm.refused("replace-watch-link")


def test_requests_past_the_limit_are_refused_and_the_table_is_not(table, settings, monkeypatch):
    watcher = Watcher(table)
    watcher.page()
    settings.RATE_LIMIT_FACTOR = 1
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 1)
    assert watcher.page("watch-catch-up").status_code == 429
    assert table.player.page("catch-up").status_code == 200


def test_the_token_is_in_no_export_and_no_log(table):
    watcher = Watcher(table)
    assert watcher.link.token not in export(table.campaign).decode()
    record = logging.makeLogRecord({"msg": f"Internal Server Error: {watcher.url()}"})
    assert WithoutTokens().format(record).endswith("/watch/[token]/")
