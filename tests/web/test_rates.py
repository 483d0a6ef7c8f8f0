from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.test import Client

from campaigns import limits, throttle
from campaigns.actions import links
from config import storage
from tests.services import Redis
from tests.tables import text_of
from web import rates


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings):
    """Shipped limits, fresh counts, and time that moves only when a test moves it."""

    class Clock:
        now = 0.0

        def time(self):
            return self.now

    clock = Clock()
    settings.RATE_LIMIT_FACTOR = 1
    settings.CACHES = {"default": settings.CACHES["default"] | {"LOCATION": "rate limit tests"}}
    monkeypatch.setattr("django.core.cache.backends.base.time", clock)
    monkeypatch.setattr("django.core.cache.backends.locmem.time", clock)
    cache.clear()
    return clock


def use_up_actions(person):
    for _ in range(limits.ACTIONS_A_MINUTE - 1):
        throttle.count_action(person.seat)
    person.do("send-line", text="the last one")


def test_past_its_actions_a_seat_is_refused_clearly_until_the_minute_is_over(table, clock):
    use_up_actions(table.player)
    clock.now = 59
    reply = table.player.post("send-line", text="one too many")
    assert (reply.status_code, reply["Retry-After"]) == (429, "60")
    assert "the limit is 600 a minute" in text_of(reply)
    assert "the last one" in table.gm.feed()[-1]
    clock.now = 60
    table.player.do("send-line", text="and again")


def test_one_seat_at_its_limit_can_still_read_and_stops_nobody_else(table):
    use_up_actions(table.player)
    table.other.do("send-line", text="not me")
    assert "not me" in table.player.sees()


def test_the_factor_raises_the_limit(table, settings):
    settings.RATE_LIMIT_FACTOR = 2
    use_up_actions(table.player)
    table.player.do("send-line", text="still going")


@pytest.mark.parametrize("door", ["host", "seat", "join"])
def test_guessing_is_throttled_and_the_table_behind_the_same_router_still_gets_in(table, door):
    guesser, most = Client(), limits.DEAD_LINKS_A_MINUTE
    statuses = [guesser.get(f"/{door}/{guess:032x}/").status_code for guess in range(most + 2)]
    assert statuses == [404] * most + [429, 429]
    assert Client().post(links.make_link(table.player.seat)).status_code == 302
    assert Client().post(f"/join/{table.campaign.invitation}/", {"name": "Cy"}).status_code == 302
    assert Client(REMOTE_ADDR="192.0.2.1").get(f"/{door}/{0:032x}/").status_code == 404


def test_an_open_server_takes_only_so_many_new_campaigns(db, client, settings, monkeypatch):
    settings.OPEN_TO_ALL = True
    monkeypatch.setattr(limits, "NEW_CAMPAIGNS_A_MINUTE", 2)
    form = {"name": "Saltmarsh", "system": "d20"}
    assert [client.post("/new/", form).status_code for _ in range(3)] == [302, 302, 429]


def test_a_count_that_runs_out_while_redis_adds_to_it_still_ends(settings, monkeypatch):
    """Django asks whether the key exists and then adds one, which makes it anew, with no end."""
    with Redis() as redis:
        options = SimpleNamespace(redis_url=redis.url)
        settings.CACHES = settings.CACHES | {"shared": storage.caches(options)["shared"]}
        monkeypatch.setattr("redis.Redis.exists", lambda *_: True)
        rates.count("taps", 5, "taps")
        [key] = redis.ask("KEYS", "*taps")
        assert 0 < redis.ask("TTL", key) <= rates.WINDOW_SECONDS
