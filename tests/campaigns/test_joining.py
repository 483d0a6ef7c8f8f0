import pytest
from django.urls import reverse

from tests.checks.taps import fresh, latest
from tests.refusals import nothing_changes


def invitation(table):
    return reverse("join", args=[fresh(table.campaign).invitation])


def turned_away(table, name):
    with nothing_changes():
        reply = table.stranger.client.post(invitation(table), {"name": name})
    assert reply.status_code == 422
    assert table.stranger.page().status_code == 404
    return reply.context["form"].errors


def test_a_name_is_all_it_takes(table):
    with nothing_changes():
        assert table.stranger.client.get(invitation(table)).status_code == 200
    assert table.stranger.page().status_code == 404
    table.stranger.client.post(invitation(table), {"name": " Cy\u202e ", "is_gm": "on"})
    assert "Who will you play?" in table.stranger.sees()
    assert latest(table.gm) == "Cy joined the table."


@pytest.mark.parametrize("name", ["Ana", " ANA ", "gm"])
def test_typing_an_existing_name_never_takes_that_seat(table, name):
    assert "already called" in turned_away(table, name)["name"][0]


@pytest.mark.parametrize("name", ["", "\0", "x" * 61])
def test_a_bad_name_is_refused(table, name):
    assert list(turned_away(table, name)) == ["name"]


def test_a_full_table_says_so(table, monkeypatch):
    monkeypatch.setattr("campaigns.limits.MEMBERS", 3)
    assert "is full" in turned_away(table, "Cy")["__all__"][0]


def test_an_archived_campaign_takes_nobody_new(table):
    table.gm.do("archive")
    assert "archived" in turned_away(table, "Cy")["__all__"][0]


@pytest.mark.parametrize("tap", ["new-invitation", "close-invitation"])
def test_replacing_or_closing_ends_the_old_invitation_but_no_seat(table, client, tap):
    old = invitation(table)
    table.gm.do(tap)
    assert client.post(old, {"name": "Cy"}).status_code == 404
    assert (fresh(table.campaign).invitation is None) == (tap == "close-invitation")
    assert table.player.page().status_code == 200


def test_a_page_acts_as_the_seat_it_was_drawn_for_or_not_at_all(table):
    client, gm = table.gm.client, table.gm.seat
    client.post(f"/join/{table.campaign.invitation}/", {"name": "Cy"})

    def speaker(drawn_for):
        url, headers = table.gm.url("send-line"), {"Seat": drawn_for, "HX-Request": "true"}
        reply = client.post(url, {"text": "Hello."}, headers=headers)
        return reply.status_code == 204 and str(table.last_entry()).partition(":")[0]

    assert (speaker(gm.key), speaker("")) == (gm.name, "Cy")
    assert speaker(table.player.seat.key) is False
    client.cookies["tab_seat"] = table.player.seat.key
    assert speaker("") == "Cy"
    client.cookies["tab_seat"] = gm.key
    assert speaker("") == gm.name
