"""“I’ve played before”."""

import pytest
from django.urls import reverse

from campaigns.models import Knock
from tests.refusals import refusal, status
from tests.tables import Person, text_of


def knock(person, member):
    person.client.get(reverse("join", args=[person.campaign.invitation]))
    url = reverse("knock", args=[person.campaign.invitation])
    return person.client.post(url, {"seat": member.seat.key})


def gets_in(person):
    person.client.post(reverse("doorstep"))
    return person.page().status_code == 200


@pytest.fixture
def waiting(table):
    knock(table.stranger, table.player)
    return Knock.objects.get()


def test_the_gm_confirms_in_one_tap(table, waiting):
    assert not gets_in(table.stranger)
    assert waiting.code in text_of(table.stranger.client.get(reverse("doorstep")))
    assert waiting.code in table.gm.sees()
    assert status(table.player, "admit", waiting) == 403
    table.gm.do("admit", waiting)
    assert "already been answered" in refusal(table.gm, "turn-away", waiting)
    assert not gets_in(Person(table.campaign))
    assert gets_in(table.stranger)
    assert table.stranger.page().context["seat"] == table.player.seat
    assert waiting.code not in table.gm.sees()


def test_the_gm_turns_them_away(table, waiting):
    table.gm.do("turn-away", waiting)
    assert "already been answered" in refusal(table.gm, "admit", waiting)
    assert not gets_in(table.stranger)
    assert "Not let in" in text_of(table.stranger.client.get(reverse("doorstep")))


def test_nobody_knocks_for_a_gms_seat(table):
    assert knock(table.stranger, table.gm).status_code == 404


@pytest.mark.parametrize("tap", ["promote", "remove-member"])
def test_a_knock_lapses_when_the_seat_is_no_longer_a_players(table, waiting, tap):
    table.gm.do("admit", waiting)
    table.gm.do(tap, table.player.seat)
    assert not gets_in(table.stranger)
    assert "Not let in" in text_of(table.stranger.client.get(reverse("doorstep")))


def test_a_browser_has_one_knock_and_the_door_a_limit(table, waiting, monkeypatch):
    monkeypatch.setattr("campaigns.limits.KNOCKS", 1)
    knock(table.stranger, table.other)
    assert Knock.objects.get().seat == table.other.seat
    assert "Too many people" in text_of(knock(Person(table.campaign), table.player))
