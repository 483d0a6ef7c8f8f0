"""A lost phone."""

import pytest
from django.conf import settings
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.actions import links
from campaigns.models import Knock
from tests.campaigns.visitors import device, host, is_host, losing_the_reply, seat_of, visitor
from tests.checks.taps import fresh, latest, roll
from tests.refusals import refusal, status


def recover(table, person):
    return person.client.post(reverse("recover-gm-seat", args=[table.campaign.key]))


def sign_out_hosts(person):
    return person.client.post(reverse("sign-out-hosts"))


def test_a_member_signs_out_their_other_devices_and_nobody_elses(table, roll_under):
    laptop, phone = device(table, table.player), device(table, table.player)
    phone.client.post(links.make_link(roll_under.player.seat))
    laptop.do("sign-out-devices")
    assert (seat_of(laptop), seat_of(phone), seat_of(table.other)) == ("Ana", None, "Ben")
    assert status(phone, "send-line", text="Hello") == status(phone, "sign-out-devices") == 404
    front_page = phone.client.get("/").text
    assert (table.campaign.name in front_page, roll_under.campaign.name in front_page) == (0, 1)
    assert (
        phone.client.post(reverse("switch-seat", args=[table.player.seat.key])).status_code == 404
    )
    assert fresh(table.ilse).seat == table.player.seat


def test_a_lost_reply_does_not_lock_out_the_browser_that_asked(table):
    laptop = device(table, table.player)
    with losing_the_reply(laptop):
        laptop.do("sign-out-devices")
    assert (seat_of(laptop), seat_of(table.player)) == ("Ana", None)
    device(table, table.player).do("sign-out-devices")
    assert seat_of(laptop) is None


def test_the_gm_signs_anyone_out_and_a_new_link_brings_them_back(table):
    laptop = device(table, table.player)
    laptop.do("sign-out-devices")
    assert status(table.other, "sign-out-member", table.player.seat) == 403
    assert "my other devices" in refusal(table.gm, "sign-out-member", table.gm.seat)
    table.gm.do("sign-out-member", table.player.seat)
    assert seat_of(laptop) is None
    assert latest(table.other) == "The GM signed Ana out of every device."
    laptop.client.post(links.make_link(table.player.seat))
    assert (seat_of(laptop), seat_of(table.player)) == ("Ana", None)


def test_a_signed_out_phone_cannot_come_back_the_way_it_came(table):
    invitation = f"/join/{table.campaign.invitation}/"
    joiner, knocker = visitor(table), visitor(table)
    joiner.client.post(invitation, {"name": "Cy"})
    seat = table.campaign.seats.get(name="Cy")
    used, spare = links.make_link(seat), links.make_link(seat)
    linked = visitor(table, used)
    knocker.client.post(f"{invitation}knock/", {"seat": seat.key})
    table.gm.do("admit", Knock.objects.get())
    knocker.client.post(reverse("doorstep"))
    assert [seat_of(person) for person in (joiner, linked, knocker)] == ["Cy"] * 3

    table.gm.do("sign-out-member", seat)
    assert "already called" in joiner.client.post(invitation, {"name": "Cy"}).text
    assert linked.client.post(used).status_code == linked.client.post(spare).status_code == 404
    for person in (knocker, joiner):
        person.client.post(reverse("doorstep"))
        person.client.post(f"{invitation}knock/", {"seat": seat.key})
        person.client.post(reverse("doorstep"))
    assert [seat_of(person) for person in (joiner, linked, knocker)] == [None] * 3


def test_the_host_signs_out_every_other_host_with_its_seats(table):
    link = links.make_link(None)
    laptop, phone = host(table), visitor(table, link)
    recover(table, laptop)
    recover(table, phone)
    kept = links.make_link(table.gm.seat)
    assert sign_out_hosts(table.gm).status_code == 403
    with losing_the_reply(laptop):
        sign_out_hosts(laptop)
    assert (is_host(laptop), seat_of(laptop)) == (True, "GM")
    assert (is_host(phone), seat_of(phone)) == (False, None)
    assert table.campaign.name not in phone.client.get("/").text
    assert recover(table, phone).status_code == sign_out_hosts(phone).status_code == 403
    assert phone.client.get(reverse("import-campaign")).status_code == 403
    assert phone.client.post(link).status_code == phone.client.post(kept).status_code == 404
    assert (seat_of(table.gm), seat_of(table.player)) == ("GM", "Ana")
    assert is_host(host(table))


def test_a_former_host_may_play_again_without_getting_its_old_seats_back(table):
    phone = host(table)
    recover(table, phone)
    sign_out_hosts(host(table))
    phone.client.post(f"/join/{table.campaign.invitation}/", {"name": "Cy"})
    assert (seat_of(phone), is_host(phone)) == ("Cy", False)
    assert phone.client.post(reverse("switch-seat", args=[table.gm.seat.key])).status_code == 404


@pytest.mark.parametrize("ending", ["seat", "hosts"])
def test_a_cookie_from_the_last_release_holds_until_it_is_signed_out(table, ending):
    session = SessionStore()
    session.update({"seats": [table.player.seat.key], "host": True, "used": "2026-01-01"})
    session.save()
    old = visitor(table)
    old.client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    assert (seat_of(old), is_host(old)) == ("Ana", True)
    if ending == "seat":
        table.player.do("sign-out-devices")
    else:
        sign_out_hosts(host(table))
    assert (seat_of(old), is_host(old)) == (None, ending == "seat")


def test_a_hosts_roll_takes_no_more_queries_than_anyones(table, dice):
    dice.always(10)
    hosting = host(table)
    hosting.client.post(links.make_link(table.player.seat))
    counts = []
    for person in (table.player, table.player, hosting):
        with CaptureQueriesContext(connection) as queries:
            roll(table, person, table.ilse, "Agility")
        counts.append(len(queries))
    assert counts[1] == counts[2]
