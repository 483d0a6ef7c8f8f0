"""Browsers at the ways in."""

from contextlib import contextmanager
from copy import deepcopy

from campaigns.actions import links
from tests.tables import Person

HTMX = {"HX-Request": "true"}


def visitor(table, link=""):
    """Like any real browser, it has loaded a page, and so has its CSRF cookie."""
    person = Person(table.campaign)
    person.client.get("/")
    if link:
        assert person.client.post(link).status_code == 302
    return person


def device(table, member):
    return visitor(table, links.make_link(member.seat))


def host(table):
    return visitor(table, links.make_link(None))


@contextmanager
def losing_the_reply(person):
    cookies = deepcopy(person.client.cookies)
    yield
    person.client.cookies = cookies


def seat_of(person):
    """The name that this browser sits under, if any."""
    reply = person.page("members")
    return reply.context["seat"].name if reply.status_code == 200 else None


def is_host(person):
    return "New campaign" in person.client.get("/").text
