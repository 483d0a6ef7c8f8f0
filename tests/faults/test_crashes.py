import resource
import signal

import pytest

from tests.services import wait_for


def await_relays(redis):
    """Listening and speaking recover apart, each after a pause of its own."""
    wait_for(lambda: redis.ask("PUBSUB", "NUMSUB", "asgi__group__hubs")[1] == 2)
    wait_for(lambda: "cmdstat_publish" in redis.ask("INFO", "commandstats"))


def test_kill_9_during_rolling_loses_and_doubles_nothing(game):
    with game.rolling():
        for server in game.servers * 2:
            server.kill()
            server.start()
            game.await_rolls(6)
    game.verify()
    assert sorted(game.stored().elements()) == sorted(game.acknowledged)


def test_a_form_sent_again_after_a_crash_does_not_roll_or_pay_again(laptop):
    [server], before = laptop.servers, laptop.sd("Ilse")
    assert laptop.roll("Ilse", "one-form", sd_cost=1).status == 204
    server.kill()
    server.start()
    assert laptop.roll("Ilse", "one-form", sd_cost=1).status == 204
    assert laptop.sd("Ilse") == before - 1
    laptop.verify()


def test_postgresql_restarting_during_rolling_loses_and_doubles_nothing(pair, postgres):
    with pair.rolling():
        postgres.stop()
        try:
            refused = pair.roll("Ilse")
            assert refused.status == 503
            assert "database down" in refused.text
            assert pair.gm.get("/healthz").status == 503
            pair.followers["Marrow"].cut()
        finally:
            postgres.start()
    pair.verify()
    assert sorted(pair.stored().elements()) == sorted(pair.acknowledged)
    assert not any("Traceback" in server.output for server in pair.servers)


def test_the_room_stays_whole_while_redis_is_down_and_after_it_returns(pair, redis):
    with pair.rolling():
        redis.stop()
    pair.verify()
    with pair.rolling():
        redis.start()
        await_relays(redis)
    pair.verify()


def test_a_redis_that_hangs_holds_up_no_roll(pair, redis):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        assert [pair.roll(name).status for name in ("Ilse", "Marrow", "Quill")] == [204] * 3
        pair.verify()
    finally:
        redis.process.send_signal(signal.SIGCONT)


def test_a_server_that_starts_while_redis_is_down_joins_in_when_it_is_back(pair, redis):
    redis.stop()
    pair.servers[1].kill()
    pair.servers[1].start()
    with pair.rolling():
        redis.start()
        await_relays(redis)
    pair.verify()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux has prlimit.")
def test_on_a_full_disk_a_roll_is_refused_clearly_and_never_shown(laptop):
    pid, before = laptop.servers[0].process.pid, laptop.sd("Ilse")
    roomy = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, roomy[1]))  # each write to a file now fails
    refused = laptop.roll("Ilse", "no-room", sd_cost=1)
    assert refused.status == 503
    assert b'class="error"' in refused.body
    assert "disk may be full" in refused.text
    assert laptop.gm.get(laptop.gm.room).status == 200
    assert (laptop.stored()["no-room"], laptop.sd("Ilse")) == (0, before)
    laptop.verify()

    resource.prlimit(pid, resource.RLIMIT_FSIZE, roomy)
    assert laptop.roll("Ilse", "no-room", sd_cost=1).status == 204
    assert laptop.sd("Ilse") == before - 1
    laptop.verify()
