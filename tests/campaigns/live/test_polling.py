from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.live import presence
from campaigns.models import Presence
from campaigns.panels import Board
from tests.tables import text_of


@pytest.fixture
def table(db, dice, ready_tables):
    return ready_tables["d20"].restore()


class Poller:
    """A page with no feed, which keeps its place as the script does."""

    def __init__(self, person):
        self.person, self.hashes = person, ""

    def poll(self):
        reply = self.person.get("catch-up", hashes=self.hashes, polling=1)
        self.hashes = reply.headers["Panel-Hashes"]
        return reply.text


def test_only_the_panels_that_changed_are_sent(table):
    page = Poller(table.player)
    assert 'id="panel-members"' in page.poll()
    table.player.do("spend", table.ilse, amount=1)
    news = page.poll()
    assert 'id="panel-party"' in news
    assert 'id="panel-members"' not in news


def test_a_poll_that_finds_nothing_draws_nothing_and_writes_nothing(
    table, monkeypatch, django_assert_max_num_queries
):
    page = Poller(table.player)
    page.poll()
    monkeypatch.delattr(Board, "draw")
    with django_assert_max_num_queries(7) as run:
        assert page.poll() == ""
    assert {query["sql"].split()[0] for query in run.captured_queries} == {"SELECT"}


def test_a_page_whose_answer_was_lost_is_sent_it_again(table):
    page = Poller(table.player)
    page.poll()
    before = page.hashes
    table.player.do("spend", table.ilse, amount=1)
    lost, page.hashes = page.poll(), before
    assert page.poll() == lost != ""


def test_a_secret_change_leaves_no_trace_in_a_poll(table):
    page = Poller(table.player)
    page.poll()
    before = page.hashes
    table.npc("Lurker", off_stage=True)
    assert (page.poll(), page.hashes) == ("", before)


def test_a_seat_is_online_while_it_polls_even_if_nobody_has_a_socket(table):
    gm, ana = Poller(table.gm), Poller(table.player)
    assert "Ana player · away" in text_of(gm.poll())
    ana.poll()
    assert "Ana player · online" in text_of(gm.poll())
    assert presence.sockets_elsewhere("any", table.player.seat.pk) == 0
    Presence.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert "Ana player · away" in text_of(gm.poll())


def test_a_page_drawn_for_another_role_is_told_to_reload(table):
    assert table.player.get("catch-up", role="player").status_code == 200
    table.gm.do("promote", table.player.seat)
    assert table.player.get("catch-up", role="player").status_code == 205
