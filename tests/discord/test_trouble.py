"""Discord refuses, stalls and dies; and so do workers."""

import pytest

from discord import api, delivery
from discord.models import Webhook
from discord.parcels import MAY_REPEAT
from tests.discord.posting import deliver, send
from tests.secrets.moves import roll
from tests.transfer.moving import export, imported


def rolls(table, count=1):
    for _ in range(count):
        roll(table, table.player, table.ilse, "Strength")


def test_it_keeps_within_the_rate_that_discord_states(table, channel, clock):
    channel.bucket = (2, 2)
    rolls(table, 21)
    deliver()
    clock.deliver_after(1.9)
    assert len(channel.embeds) == 20
    clock.deliver_after(0.2)
    assert len(channel.embeds) == 21


@pytest.mark.parametrize(
    ("reply", "seconds"),
    [
        ((429, {"retry_after": 7.5}), 7.5),
        ((429, b"<html>", {"Retry-After": 30}), 30),
        ((429, b"", {"Retry-After": "nan"}), 2),
        ((429, {"retry_after": 1e30}), 3600),
        ((502, b"\xff<html>"), 2),
        ((307, b"", {"Location": "/elsewhere"}), 2),
    ],
)
def test_it_waits_as_long_as_it_must_and_loses_nothing(table, channel, clock, reply, seconds):
    channel.mishaps.append(reply)
    rolls(table)
    deliver()
    clock.deliver_after(seconds - 0.1)
    assert len(channel.requests) == 1
    clock.deliver_after(0.2)
    assert (len(channel.embeds), channel.contents) == (1, [])


def test_an_outage_is_shown_and_tried_ever_more_slowly(table, channel, stand_in, clock):
    stand_in.die()
    waits = []
    for _ in range(8):
        rolls(table)
        clock.deliver_after(121)
        waits += map(round, delivery.owed().values())
    assert waits == [2, 4, 8, 16, 32, 64, 120, 120]
    assert "Discord cannot be reached" in table.gm.sees("settings")
    stand_in.start()
    clock.deliver_after(121)
    assert (len(channel.requests), len(channel.embeds), channel.contents) == (1, 8, [])
    assert "Connected." in table.gm.sees("settings")


@pytest.mark.parametrize("mishap", ["stall", "hang up", "post and hang up", (200, b"<html>")])
def test_with_no_answer_it_is_sent_again_and_says_so(table, channel, clock, monkeypatch, mishap):
    channel.mishaps += [mishap, (502, b"")]
    rolls(table)
    with monkeypatch.context() as patch:
        patch.setattr(api, "ANSWER_SECONDS", 0.5 if mishap == "stall" else 15)
        deliver()
    clock.deliver_after(3)
    clock.deliver_after(5)
    rolls(table)
    deliver()
    assert channel.contents == [MAY_REPEAT]
    assert len(channel.embeds) == (3 if mishap == "post and hang up" else 2)


def test_two_workers_that_read_together_post_once(table, channel, monkeypatch):
    rolls(table)
    [webhook_id], next_parcel = delivery.owed(), delivery.next_parcel

    def overtaken(webhook):
        parcel = next_parcel(webhook)
        monkeypatch.setattr(delivery, "next_parcel", next_parcel)
        deliver()
        return parcel

    monkeypatch.setattr(delivery, "next_parcel", overtaken)
    assert delivery.claim(webhook_id) is None
    assert len(channel.embeds) == 1


def test_another_worker_carries_on_from_one_that_died(table, channel, clock):
    rolls(table)
    [webhook_id] = delivery.owed()
    assert delivery.claim(webhook_id)
    clock.deliver_after(44)
    assert channel.requests == []
    clock.deliver_after(2)
    assert (len(channel.embeds), channel.contents) == (1, [MAY_REPEAT])


def test_what_the_gm_does_while_a_message_is_away_stands(table, channel):
    rolls(table)
    claim = delivery.claim(*delivery.owed())
    table.gm.do("void", table.last_roll())
    table.gm.do("discord-chat", chat="on")
    delivery.settle(claim, send(claim))
    table.player.do("send-line", text="Well met")
    deliver()
    assert "Voided" in channel.embeds[0]
    assert "Well met" in channel.embeds[1]
    rolls(table)
    claim = delivery.claim(*delivery.owed())
    table.gm.do("disconnect-discord")
    delivery.settle(claim, send(claim))
    assert not Webhook.objects.exists()


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (None, "was deleted"),
        ((401, {"code": 50027}), "address is wrong"),
        ((400, {"code": 10003}), "no longer exists"),
    ],
)
def test_a_dead_webhook_stops_the_posting_and_tells_the_gm(table, channel, clock, reply, why):
    channel.is_deleted = True
    channel.mishaps.append(reply)
    for _ in range(2):
        rolls(table)
        clock.deliver_after(3600)
    assert len(channel.requests) == 1
    assert why in table.gm.sees()
    assert why in table.gm.sees("settings")
    assert "stopped" not in table.player.sees()
    assert imported(export(table.campaign))
    channel.is_deleted = False
    table.gm.do("connect-discord", address=channel.address)
    deliver()
    assert (len(channel.contents), channel.embeds) == (1, [])


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        ((403, b"<html>Blocked</html>"), "error 403"),
        ((403, {"code": 40333}), "error 40333"),
        ((404, b"<html>No such page</html>"), "error 404"),
        ((401, b""), "error 401"),
        ((403, {"code": 160005}), "thread is locked"),
    ],
)
@pytest.mark.parametrize("owed", ["a roll", "a void"])
def test_any_other_refusal_keeps_the_webhook_and_what_it_is_owed(
    table, channel, clock, reply, why, owed
):
    rolls(table)
    deliver()
    channel.mishaps += [reply] * 3
    rolls(table) if owed == "a roll" else table.gm.do("void", table.last_roll())
    for _ in range(3):
        clock.deliver_after(121)
    assert table.gm.sees().count(why) == 1
    assert why in table.gm.sees("settings")
    assert why not in table.player.sees()
    clock.deliver_after(121)
    assert len(channel.embeds) == 2 if owed == "a roll" else "Voided" in channel.embeds[0]
    assert "Connected." in table.gm.sees("settings")


@pytest.mark.parametrize("left", [1, 2, 3])
def test_a_void_in_an_idle_thread_wakes_it_and_edits_the_roll(table, channel, clock, left):
    rolls(table)
    deliver()
    clock.skip(7 * 24 * 3600)
    channel.is_archived, channel.bucket = True, (3, 2)
    for _ in range(3 - left):  # of the requests that the rate allows now
        channel.spend()
    table.gm.do("void", table.last_roll())
    deliver()
    clock.deliver_after(3)
    assert "Voided" in channel.embeds[0]
    assert channel.contents == [api.WAKING["content"]]
    assert "Connected." in table.gm.sees("settings")


@pytest.mark.parametrize(
    "replies", [[(403, {"code": 50005})], [(400, {"code": 50083}), None, (400, {"code": 50083})]]
)
def test_an_edit_that_is_never_taken_holds_up_no_roll(table, channel, replies):
    rolls(table)
    deliver()
    channel.mishaps += replies
    table.gm.do("void", table.last_roll())
    rolls(table)
    deliver()
    assert len(channel.embeds) == 2
    assert "Discord refused a message" in table.gm.sees()


@pytest.mark.parametrize("seconds", [1, 3600, 400 * 24 * 3600])
def test_a_clock_that_is_set_back_delays_no_roll(table, channel, clock, seconds):
    rolls(table)
    deliver()
    clock.skip(-seconds)
    rolls(table)
    deliver()
    assert len(channel.embeds) == 2


def test_a_clock_that_is_set_back_does_not_stretch_a_wait(table, channel, clock):
    channel.mishaps.append((502, b""))
    rolls(table)
    deliver()
    clock.deliver_after(-3600)
    assert len(channel.embeds) == 1


def test_a_worker_whose_clock_is_a_little_behind_leaves_a_claim_alone(table, channel, clock):
    rolls(table)
    assert delivery.claim(*delivery.owed())
    clock.deliver_after(-5)
    assert channel.requests == []


def test_a_long_wait_is_not_shown_as_connected(table, channel):
    channel.mishaps.append((429, b"<html>", {"Retry-After": 1800}))
    rolls(table)
    deliver()
    assert "Discord has asked for a pause" in table.gm.sees("settings")


def test_a_forum_needs_a_thread(table, channel):
    channel.is_forum = True
    table.gm.do("test-discord")
    deliver()
    assert "?thread_id=" in table.gm.sees("settings")
    table.gm.do("connect-discord", address=f"{channel.address}?thread_id=34")
    rolls(table)
    deliver()
    table.gm.do("void", table.last_roll())
    deliver()
    assert "Voided" in channel.embeds[0]


def test_a_refused_message_holds_up_no_other(table, channel):
    channel.mishaps.append((400, {"code": 200000}))
    for _ in range(2):
        rolls(table)
        deliver()
    assert len(channel.embeds) == 1
    assert "Discord refused a message" in table.gm.sees()


def test_a_message_deleted_in_discord_stays_deleted(table, channel):
    rolls(table)
    deliver()
    channel.messages.clear()
    for change in ("void", "undo-void"):
        table.gm.do(change, table.last_roll())
        deliver()
    rolls(table)
    deliver()
    assert [request.method for request in channel.requests] == ["POST", "PATCH", "POST"]
