import html
import re

import pytest

from campaigns import feed
from campaigns.models import Audience
from characters.actions.cast import remove_character
from history import reading
from tests.history.play import contest, found, roll, say, sentences
from tests.tables import text_of


def every_page(person, **query):
    pages, reply = [], person.page("history", **query)
    while True:
        pages.append(sentences(reply))
        link = re.search(r'href="([^"]*)"[^>]*>Show earlier', reply.content.decode())
        if not link:
            return pages
        reply = person.client.get(person.url("history") + html.unescape(link[1]))


def test_scrolling_back_keeps_the_search_and_gives_each_entry_once(table, monkeypatch):
    monkeypatch.setattr(reading, "BATCH", 7)
    for number in range(100):
        feed.announce(table.campaign, f"Bell {number}")
        feed.announce(table.campaign, "Bell, unheard", audience=Audience.SECRET)
        feed.announce(table.campaign, "Drum")
    first, second = every_page(table.player, q="bell")
    assert len(first) == feed.PAGE_SIZE
    assert first + second == [f"Bell {number}" for number in reversed(range(100))]


def test_a_new_entry_does_not_shift_an_earlier_page(table):
    first, second = say(table.player, "one"), say(table.player, "two")
    say(table.player, "three")
    assert found(table.player, kind="chat", before=second.key) == [first.facts["sentence"]]


def test_a_page_reads_no_more_of_a_long_history(table, django_assert_max_num_queries):
    for number in range(300):
        feed.announce(table.campaign, f"Bell {number}")
    with django_assert_max_num_queries(20) as queries:
        found(table.player)
    cards = [query["sql"] for query in queries if '"facts"' in query["sql"]]
    [read] = [sql for sql in cards if "= 'scene'" not in sql]  # the sessions' titles aside
    assert read.endswith(f"LIMIT {reading.FIRST_BATCH}")


@pytest.mark.parametrize(
    ("said", "typed"),
    [
        ("Ælin waits", "æLIN"),
        ("Мирослава спит", "мИРОСЛАВА"),
        ("Große Straße", "STRASSE"),
        ("Éowyn rides", "eowyn"),
        ("李🎲", "🎲"),
        ("the miller’s boy", "miller's"),
        ("take −2 for it", "-2"),
        ("the red door", '  "DOOR   red" '),
        ("100% sure", "%"),
        ("snake_case", "_"),
        ("back\\slash", "\\"),
    ],
)
def test_search_takes_text_as_people_type_it(table, said, typed):
    say(table.player, said)
    say(table.player, "something else, the door")
    assert found(table.other, q=typed) == [f"Ana: {said}"]


def test_search_reads_the_whole_card_and_knows_persuasion(table, dice):
    dice.always(10)
    aimed = {"target": table.captain, "stakes": "talk", "modifier": 1, "modifier_label": "wine"}
    entry = roll(table, table.player, table.ilse, "Negotiation", note="open the gate", **aimed)
    for typed in ("Persuasion", "gate", "wine", "just talk", "ilse captain"):
        assert found(table.other, q=typed) == [entry.facts["sentence"]]


def test_filters_combine(table, dice):
    dice.load(20, 1, 20, 3)
    roll(table, table.player, table.ilse)
    roll(table, table.player, table.ilse)
    roll(table, table.other, table.marrow)
    say(table.player, "1d4", table.ilse)
    say(table.player, "Hello", table.ilse)
    ilse = table.ilse.key
    assert len(found(table.other, character=ilse)) == 4
    assert len(found(table.other, verdict="success")) == 2
    assert found(table.other, character=ilse, verdict="failure") == ["Ilse, Agility: 2, failure."]
    assert found(table.other, character=ilse, kind="dice") == ["Ilse, 1d4: 3."]
    assert "Nothing matches" in table.other.sees("history", kind="chat", verdict="success")


def test_in_a_contest_the_verdict_is_that_of_the_chosen_character(table):
    contest(table, 15, 5)
    assert found(table.gm, character=table.ilse.key, verdict="won")
    assert found(table.gm, character=table.marrow.key, verdict="lost")
    assert not found(table.gm, character=table.marrow.key, verdict="won")


def test_a_voided_roll_stays_marked_and_is_no_longer_a_success(table, dice):
    dice.load(20)
    table.gm.do("void", roll(table, table.player, table.ilse))
    assert found(table.other, verdict="voided") == ["Voided: Ilse, Agility: 21, success."]
    assert not found(table.other, verdict="success")


def test_a_corrected_roll_is_found_by_its_new_verdict(table, dice):
    dice.load(10)
    entry = roll(table, table.player, table.ilse)
    table.gm.do("correct", entry, version=1, score=13, dc=5)
    for verdict, count in {"corrected": 1, "success": 1, "failure": 0}.items():
        assert len(found(table.other, verdict=verdict)) == count


def test_a_removed_characters_rolls_can_still_be_picked_out(table):
    say(table.player, "Farewell", table.ilse)
    remove_character(table.gm.seat, table.ilse.key)
    assert found(table.other, character=table.ilse.key) == ["Ilse: Farewell"]


def test_a_day_is_the_readers_own_even_when_the_clocks_change(table):
    for text, at in {
        "eve": "2026-03-08T04:59:59Z",
        "first": "2026-03-08T05:00:00Z",
        "last": "2026-03-09T03:59:59Z",
        "morrow": "2026-03-09T04:00:00Z",
    }.items():
        say(table.player, text, at=at)
    day = {"since": "2026-03-08", "until": "2026-03-08"}
    assert found(table.gm, **day, tz="America/New_York") == ["Ana: last", "Ana: first"]
    assert found(table.gm, **day, tz="UTC") == ["Ana: first", "Ana: eve"]


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "../x", "America", "\0"])
def test_without_a_known_zone_the_page_says_that_days_are_utc(table, zone):
    assert "days are in UTC time" in table.player.sees("history", since="2026-01-01", tz=zone)


@pytest.mark.parametrize("name", ["history", "history-csv", "history-markdown"])
@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"since": "2026-02-30"}, "Use a date"),
        ({"since": "0001-01-01", "tz": "Asia/Tokyo"}, "Use a date"),
        ({"until": "9999-12-31"}, "Use a date"),
        ({"since": "2026-02-02", "until": "2026-02-01"}, "is before the one"),
        ({"character": "nobody"}, "not one of the choices"),
    ],
)
def test_a_bad_filter_is_named_and_the_search_kept(table, name, query, cause):
    reply = table.player.page(name, q="ferryman", **query)
    assert reply.status_code == 422
    assert cause in text_of(reply)
    assert b'value="ferryman"' in reply.content


def test_3d6_offers_no_filter_from_the_other_system(roll_under):
    assert not re.search(r"Contest|\bSD\b|Stalemate|Wins", roll_under.player.sees("history"))


def test_only_the_gm_asks_for_one_card(table):
    entry = say(table.player, "Hello")
    assert sentences(table.gm.get("history-card", entry)) == ["Ana: Hello"]
    assert table.player.get("history-card", entry).status_code == 403


def test_only_entries_that_htmx_asked_for_take_the_focus(table):
    taking = 'class="entries" tabindex="-1" autofocus'
    assert taking in table.gm.get("history").text
    assert taking not in table.gm.page("history").text


def test_a_search_says_how_many_it_found_of_what_the_reader_may_see(table):
    for number in range(feed.PAGE_SIZE):
        feed.announce(table.campaign, f"Bell {number}")
    feed.announce(table.campaign, "Bell, unheard", audience=Audience.SECRET)
    assert "everything 50 found" in text_of(table.player.page("history", q="bell"))
    assert "everything Over 50 found" in text_of(table.gm.page("history", q="bell"))
    assert "found" not in table.gm.sees("history")


@pytest.mark.parametrize("typed", ["2d6-1", "2D6 – 1", "d6-1"])
def test_a_formula_is_found_as_it_was_typed(table, dice, typed):
    dice.load(3, 4)
    say(table.player, "2d6-1")
    assert found(table.player, q=typed) == ["Ana, 2d6 - 1: 6."]


@pytest.fixture
def one_of_each_privacy(table, dice):
    dice.always(3)
    table.campaign.entries.all().delete()
    roll(table, table.player, table.ilse, "Strength", sd_cost=2)
    roll(table, table.player, table.ilse, "Agility", audience="private")
    roll(table, table.player, table.ilse, "Wisdom", audience="blind")
    roll(table, table.gm, table.ilse, "Knowledge", audience="secret")


@pytest.mark.parametrize(
    ("query", "gms", "players"),
    [
        ({"q": "private"}, "Agility", "Agility"),
        ({"q": "blind"}, "Wisdom", "Wisdom"),
        ({"q": "secret"}, "Knowledge", ""),
        ({"q": "-2 SD"}, "Strength", "Strength"),
        ({"audience": "hidden"}, "Knowledge Wisdom Agility", "Wisdom Agility"),
        ({"audience": "secret"}, "Knowledge", ""),
        ({"audience": "public"}, "Strength", "Strength"),
    ],
)
def test_rolls_are_found_by_their_tags_and_privacy(table, one_of_each_privacy, query, gms, players):
    for person, titles in ((table.gm, gms), (table.player, players)):
        assert re.findall(r", (\w+):", " ".join(found(person, **query))) == titles.split()
