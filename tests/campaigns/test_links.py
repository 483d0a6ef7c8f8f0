import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from campaigns.actions import links
from campaigns.models import Link
from tests.refusals import nothing_changes, status
from tests.tables import Person


def seat_link(giver, member):
    return re.search(r"/seat/\w+/", giver.do("give-seat-link", member.seat).content.decode())[0]


@pytest.fixture(params=["host", "seat"])
def link(request, table):
    return links.make_link(None) if request.param == "host" else seat_link(table.gm, table.player)


def test_opening_a_link_changes_nothing(client, link):
    with nothing_changes():
        assert client.get(link).status_code == client.head(link).status_code == 200
    assert not client.session.keys()


def test_a_link_works_once(client, link):
    assert client.post(link).status_code == 302
    late = Client()
    assert late.get(link).status_code == late.post(link).status_code == 404
    assert not late.session.keys()


def test_a_link_expires(client, link):
    life = timedelta(hours=1) if "host" in link else timedelta(days=7)
    minute = timedelta(minutes=1)
    Link.objects.update(expires_at=F("expires_at") - (life - minute))
    assert client.get(link).status_code == 200
    Link.objects.update(expires_at=F("expires_at") - minute)
    assert client.post(link).status_code == 404


def test_the_database_does_not_hold_the_link(link):
    assert link.split("/")[2] not in str(list(Link.objects.values()))


def test_a_member_seats_their_other_device_and_keeps_the_first(table):
    phone = Person(table.campaign)
    phone.client.post(seat_link(table.player, table.player))
    assert phone.page().context["seat"] == table.player.page().context["seat"] == table.player.seat


def test_only_the_gm_gives_a_link_to_anothers_seat(table):
    assert status(table.player, "give-seat-link", table.other.seat) == 403
    assert status(table.player, "give-seat-link", table.gm.seat) == 403


def test_a_seat_link_used_as_a_host_link_makes_no_host(table, client):
    client.post(seat_link(table.player, table.player).replace("/seat/", "/host/"))
    assert not client.session.get("host")
