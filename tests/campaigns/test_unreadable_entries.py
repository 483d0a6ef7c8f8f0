import pytest
from django.db import OperationalError

from campaigns import feed
from tests.checks.taps import call


@pytest.mark.parametrize("damage", [{"kind": "unheard-of"}, {"facts": {"sentence": 7}}])
def test_an_entry_that_cannot_be_drawn_is_a_placeholder_and_is_logged(table, caplog, damage):
    before, broken, _ = (feed.announce(table.campaign, bell) for bell in ("One", "Two", "Later"))
    table.campaign.entries.filter(pk=broken.pk).update(**damage)
    for person in (table.gm, table.player):
        pages = [person.sees(), person.sees("history"), person.sees("catch-up", after=before.key)]
        assert all(feed.UNREADABLE in page and "Later" in page for page in pages)
        assert b"Later" in person.page("history-markdown").getvalue()
    assert broken.key in caplog.text


def test_nor_does_it_shut_the_dashboard_by_way_of_a_tally(table, dice):
    dice.load(10)
    called, _ = call(table, "Agility", table.ilse, table.marrow)
    table.gm.do("answer-call", called)
    table.campaign.entries.filter(pk=table.last_roll().pk).update(facts={"sentence": 7})
    assert feed.UNREADABLE in table.gm.sees()


def test_an_outage_is_not_taken_for_an_entry_that_cannot_be_shown(table, dice, monkeypatch):
    def go_down(*_):
        raise OperationalError

    dice.load(4)
    table.player.do("send-line", text="1d6")
    monkeypatch.setattr("checks.kinds.offer_for", go_down)
    with pytest.raises(OperationalError):
        feed.page(table.campaign, table.gm.seat.viewer)
