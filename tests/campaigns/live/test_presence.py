from collections import Counter

import pytest
from django.utils import timezone

from campaigns.live import attendance, presence
from campaigns.models import Campaign, Presence


@pytest.fixture
def quick_reports(monkeypatch):
    monkeypatch.setattr(attendance, "REPORT_SECONDS", 0.1)


def revision(table):
    return Campaign.objects.get(pk=table.campaign.pk).revision


def test_the_table_sees_a_member_come_and_go(quick_reports, table, listen):
    gm = listen(table.gm, panels="members")
    gm.hears("Ana player · away")
    with listen(table.player):
        gm.hears("Ana player · online")
    gm.hears("Ana player · away")


def test_a_seat_is_online_until_its_last_socket_on_any_process_goes(table):
    ana = table.player.seat.pk
    presence.report("one", Counter({ana: 2}))
    presence.report("two", Counter({ana: 1}))
    assert presence.sockets_elsewhere("two", ana) == 2
    presence.report("one", Counter())
    assert presence.online_seat_ids(table.campaign) == {ana}
    presence.report("two", Counter())
    assert presence.online_seat_ids(table.campaign) == set()


def test_a_second_tab_redraws_nothing(table):
    ana = table.player.seat.pk
    presence.report("one", Counter({ana: 1}))
    before = revision(table)
    presence.report("one", Counter({ana: 2}))
    presence.report("one", Counter({ana: 1}))
    assert revision(table) == before


def test_the_seats_of_a_killed_process_expire_and_the_table_is_told(table):
    presence.report("killed", Counter({table.player.seat.pk: 1}))
    Presence.objects.update(expires_at=timezone.now())
    before = revision(table)
    assert presence.online_seat_ids(table.campaign) == set()
    presence.report("living", Counter())
    assert not Presence.objects.exists()
    assert revision(table) > before


def test_only_the_gm_is_told_of_a_seat_whose_every_page_is_hidden(table):
    ana = table.player.seat.pk
    presence.report("one", Counter({ana: 1}))
    before = revision(table)
    presence.report("one", Counter({ana: 1}), hidden=[ana])
    assert revision(table) > before
    assert "Ana player · page hidden" in table.gm.sees("members")
    assert "Ilse page hidden" in table.gm.sees()
    assert "hidden" not in table.other.sees("members")
    assert "Ilse online" in table.other.sees()
    presence.report("two", Counter({ana: 1}))
    assert "Ilse online" in table.gm.sees()


def test_two_tabs_that_poll_do_not_undo_each_other(table):
    for state in ("hidden", "visible"):
        table.player.get("catch-up", polling=state)
    before = revision(table)
    table.player.get("catch-up", polling="hidden")
    assert revision(table) == before
    assert "Ilse online" in table.gm.sees()

    Presence.objects.filter(is_hidden=False).update(expires_at=timezone.now())
    Presence.objects.filter(is_hidden=True).update(
        expires_at=timezone.now() + presence.LIFETIME / 3
    )
    table.player.get("catch-up", polling="hidden")
    assert revision(table) > before
    assert "Ilse page hidden" in table.gm.sees()
