"""A digested history answers exactly as one that is read entry by entry."""

import random
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import OperationalError, connection, transaction

from campaigns import feed
from history import digests, word_index
from history.models import Digest, Words
from history.search import Search
from tests.history.play import found, roll, say
from tests.transfer.moving import export, imported, sit

LINES = ("Éowyn’s 100% “door”", "李 🎲 a_b\\c", "NEAR(x OR y) *", "2d6 - 1", "/sr 1d4 # wraith")
QUERIES = (
    *("eowyn's", '"DOOR" 100%', "李", "a_b\\c", "near(x or", "2d6-1", "wraith", "DC 14", "zzz"),
    *("success ilse", "voided", "private", "blind", "persuasion", "e"),
)


@pytest.fixture(autouse=True)
def _small_blocks(monkeypatch):
    monkeypatch.setattr(digests, "BLOCK", 5)


def answers(people):
    days = ({}, {"since": "2026-03-03"}, {"since": "2026-03-02", "until": "2026-03-04"})
    return [
        [found(person, q=q) for q in QUERIES]
        + [re.sub(r".*Are the dice", "", person.sees("fairness", **each)) for each in days]
        for person in people
    ]


def undigested(people, monkeypatch):
    with transaction.atomic(), monkeypatch.context() as patch:
        patch.setattr(digests, "BLOCK", 10**6)
        Digest.objects.all().delete()
        Words.objects.all().delete()
        plain = answers(people)
        transaction.set_rollback(True)
    return plain


def test_through_play_overruling_and_a_file(table, dice, monkeypatch):
    chance, people, rolls = random.Random(1), (table.gm, table.player), []
    dice.load(*(chance.randint(1, 4) for _ in range(99)))
    for line in LINES:
        say(table.gm, line)
    for audience in ("public", "private", "blind") * 2:
        aimed = {"ability": "Agility", "target": table.captain, "audience": audience}
        rolls.append(roll(table, table.player, table.ilse, "attack", **aimed))
        roll(table, table.other, table.marrow, audience=audience)
    roll(table, table.player, table.ilse, "Negotiation", target=table.captain, stakes="talk")
    for place, entry in enumerate(table.campaign.entries.order_by("pk")):
        entry.created_at = datetime(2026, 3, 1, tzinfo=UTC) + timedelta(hours=5 * place)
        entry.save()
    while table.campaign.entries.count() % 5:
        say(table.player, "Filler")
    digests.catch_up(table.campaign)
    table.gm.do("reveal", rolls[2])
    table.gm.do("reveal-numbers", rolls[0])
    table.gm.do("void", rolls[4])
    assert answers(people) == undigested(people, monkeypatch)  # the digests are stale
    for _ in range(2):
        say(table.player, "Filler")
    played = answers(people)
    assert not digests.past(table.campaign, digests.last_digested(table.campaign))
    assert played == undigested(people, monkeypatch)  # they have been made again
    assert answers([sit(imported(export(table.campaign)), "Ana")]) == played[1:]


def test_the_index_offers_a_player_nothing_of_the_gms_text(table, dice):
    dice.load(10, 3)
    aimed = roll(table, table.player, table.ilse, "attack", ability="Agility", target=table.captain)
    secret = say(table.gm, "/sr 1d4 # wraith")
    for _ in range(5):
        say(table.player, "Filler")
    for entry, typed in ((aimed, "(agility 14)"), (secret, "wraith")):
        for person, is_offered in ((table.gm, True), (table.player, False)):
            offered = word_index.candidates(table.campaign, person.seat.viewer, Search(typed))
            assert (entry.pk in offered) == is_offered


@pytest.mark.parametrize(("name", "query"), [("history", {"q": "basilisk"}), ("fairness", {})])
def test_no_digested_entry_is_read_again(table, monkeypatch, name, query):
    for _ in range(50):
        feed.announce(table.campaign, "Bell")
    table.player.page(name, **query)
    monkeypatch.setattr("history.reading.see", lambda _, entry, viewer: read.append(entry))
    read = []
    assert table.player.page(name, **query).status_code == 200
    assert len(read) < digests.BLOCK


def test_two_readers_make_each_digest_once(table, monkeypatch):
    fill = digests._fill

    def overtaken(campaign, digest):
        monkeypatch.setattr(digests, "_fill", fill)
        digests.catch_up(campaign)
        return fill(campaign, digest)

    for _ in range(10):
        feed.announce(table.campaign, "Bell")
    monkeypatch.setattr(digests, "_fill", overtaken)
    assert len(found(table.player, q="bell")) == 10
    assert Digest.objects.count() == table.campaign.entries.count() // 5


def test_a_full_disk_does_not_stop_a_search(table):
    def full(execute, sql, *rest):
        if "INSERT" in sql:
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    for _ in range(10):
        feed.announce(table.campaign, "Bell")
    with connection.execute_wrapper(full):
        assert len(found(table.player, q="bell")) == 10
    assert not Digest.objects.exists()
