"""Each form outside a campaign acts once, and sent again gives its browser the same seat."""

import re

import pytest
from django.urls import reverse

from campaigns.actions import links
from campaigns.models import Campaign, Knock
from tests.campaigns.visitors import HTMX, host, is_host, losing_the_reply, seat_of, visitor
from tests.tables import text_of


@pytest.fixture(params=[HTMX, {}], ids=["htmx", "plain"])
def send(request):
    """Posts, and returns where the browser is sent."""

    def post(person, url, **form):
        reply = person.client.post(url, form, headers=request.param)
        assert reply.status_code == (200 if request.param else 302), text_of(reply)
        return reply["HX-Redirect" if request.param else "Location"]

    return post


@pytest.fixture
def invitation(table):
    return reverse("join", args=[table.campaign.invitation])


def new_campaign_form(person):
    drawn = re.search(r'name="drawn" value="(\w+)"', person.client.get("/").text)[1]
    return {"name": "Saltmarsh", "system": "d20", "drawn": drawn}


def test_making_a_campaign(table, send):
    gm = host(table)
    form = new_campaign_form(gm)
    with losing_the_reply(gm):
        room = send(gm, "/new/", **form)
    assert send(gm, "/new/", **form) == send(gm, "/new/", **form) == room
    assert gm.client.get(room).status_code == 200
    assert Campaign.objects.filter(name="Saltmarsh").count() == 1


def test_a_campaign_whose_reply_was_lost_is_found_again_after_a_reload(table, send):
    gm = host(table)
    with losing_the_reply(gm):
        room = send(gm, "/new/", **new_campaign_form(gm))
    assert send(gm, "/new/", **new_campaign_form(gm)) == room


def test_a_second_campaign_can_still_be_made_on_purpose(table, send):
    gm = host(table)
    form = new_campaign_form(gm)
    rooms = {
        send(gm, "/new/", **form),
        send(gm, "/new/", **form | {"name": "Another"}),
        send(gm, "/new/", **new_campaign_form(gm)),
        send(host(table), "/new/", **form),
    }
    assert len(rooms) == 4


def test_a_stale_form_makes_a_deleted_campaign_anew(table, send):
    gm = host(table)
    form = new_campaign_form(gm)
    room = send(gm, "/new/", **form)
    gm.campaign = Campaign.objects.get(name="Saltmarsh")
    gm.do("delete-campaign", confirmation="Saltmarsh")
    again = send(gm, "/new/", **form)
    assert again != room
    assert gm.client.get(again).status_code == 200


def test_joining(table, send, invitation):
    cy = visitor(table)
    with losing_the_reply(cy):
        send(cy, invitation, name="Cy")
    assert send(cy, invitation, name="cy ") == send(cy, invitation, name="Cy") == cy.url("room")
    assert seat_of(cy) == "Cy"
    assert table.gm.feed().count("Cy joined the table.") == 1
    assert "already called" in visitor(table).client.post(invitation, {"name": "Cy"}).text


def test_ones_own_name_on_the_invitation_needs_no_gm(table, send, invitation):
    cy = visitor(table)
    with losing_the_reply(cy):
        send(cy, invitation, name="Cy")
    send(cy, f"{invitation}knock/", seat=table.campaign.seats.get(name="Cy").key)
    assert (seat_of(cy), Knock.objects.count()) == ("Cy", 0)


def test_knocking_and_coming_in(table, send, invitation):
    ana, ask = visitor(table), {"seat": table.player.seat.key}
    with losing_the_reply(ana):
        send(ana, f"{invitation}knock/", **ask)
    first = Knock.objects.get()
    doorstep = send(ana, f"{invitation}knock/", **ask)
    assert Knock.objects.get() == first
    table.gm.do("admit", first)
    with losing_the_reply(ana):
        send(ana, doorstep)
    assert send(ana, doorstep) == send(ana, doorstep) == ana.url("room")
    assert seat_of(ana) == "Ana"


def test_back_after_being_let_in_says_so(table, send, invitation):
    ana = visitor(table)
    doorstep = send(ana, f"{invitation}knock/", seat=table.player.seat.key)
    table.gm.do("admit", Knock.objects.get())
    send(ana, doorstep)
    assert "You are in" in ana.client.get(doorstep).text
    table.gm.do("promote", table.player.seat)
    assert "You are in" in ana.client.get(doorstep).text
    assert send(ana, doorstep) == ana.url("room")


@pytest.mark.parametrize("kind", ["host", "seat"])
def test_opening_a_link(table, send, kind):
    person, link = visitor(table), links.make_link(table.player.seat if kind == "seat" else None)
    with losing_the_reply(person):
        send(person, link)
    assert visitor(table).client.post(link).status_code == 404
    assert person.client.get(link).status_code == 200
    send(person, link)
    assert (seat_of(person), is_host(person)) == (("Ana", 0) if kind == "seat" else (None, 1))


def test_recovering_a_seat_and_switching_to_it(table, send):
    gm, recover = host(table), reverse("recover-gm-seat", args=[table.campaign.key])
    with losing_the_reply(gm):
        send(gm, recover)
    assert send(gm, recover) == send(gm, reverse("switch-seat", args=[table.gm.seat.key]))
    assert seat_of(gm) == "GM"
    assert sum("The host took" in entry for entry in table.player.feed()) == 1


def test_a_refusal_comes_to_htmx_as_a_message_for_its_field(table, invitation):
    person = host(table)
    for url, form, status, field in [
        (invitation, {"name": "Ana"}, 422, "name"),
        (invitation, {"name": ""}, 422, "name"),
        ("/new/", {"name": "Saltmarsh"}, 422, "system"),
        ("/join/gone/", {"name": "Cy"}, 404, ""),
        ("/seat/gone/", {}, 404, ""),
    ]:
        reply = person.client.post(url, form, headers=HTMX)
        assert reply.status_code == status
        assert reply.text.strip().startswith(f'<p class="error" role="alert" data-field="{field}"')


def test_the_invitation_leads_with_the_tables_names(table, invitation):
    page = visitor(table).client.get(invitation)
    assert "played before Ana Ben" in text_of(page)
    assert page.text.index(">Ana<") < page.text.index('name="name"')
    assert "autofocus" not in page.text.partition("</main>")[0]
