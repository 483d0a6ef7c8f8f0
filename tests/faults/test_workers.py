import signal
from contextlib import ExitStack

from campaigns import limits
from campaigns.live.frames import Closing
from tests.faults.game import Game
from tests.processes import Checkroom
from tests.services import wait_for


def test_two_processes_wake_each_other(pair):
    """The sweep alone would take a minute for these turns."""
    turns = iter(range(24))
    here, there = pair.gm, pair.browsers["Ilse"]
    with here.listen() as hearing_here, there.listen() as hearing_there:

        def take_turn():
            turn = next(turns, None)
            speaker, page = (here, hearing_there) if (turn or 0) % 2 else (there, hearing_here)
            speaker.say(f"turn {turn}.")
            page.hears(f"turn {turn}.")
            return turn is None

        wait_for(take_turn, seconds=30)
    pair.verify()


def test_presence_and_removal_cross_processes(pair):
    pair.followers.pop("Ilse").leave()
    [(seat,)] = pair.rows("SELECT key FROM campaigns_seat WHERE name = 'Ilse'")
    with pair.gm.listen(panels="members") as gm:
        gm.hears("Ilse player · away")
        with pair.browsers["Ilse"].listen() as ilse:
            gm.hears("Ilse player · online")
            assert pair.gm.act(f"members/{seat}/remove/").status == 204
            assert ilse.close_code() == Closing.NO_SEAT
    pair.verify()


def test_a_seats_sockets_are_counted_across_processes(pair):
    with ExitStack() as pages:
        for tab in pair.everywhere("Ilse", limits.SOCKETS_A_SEAT - 1):
            pages.enter_context(tab.listen()).next_frame()
        wait_for(lambda: pair.sockets_of("Ilse") == limits.SOCKETS_A_SEAT)
        for tab in pair.everywhere("Ilse", 2):
            assert pages.enter_context(tab.listen()).close_code() == Closing.TOO_MANY


def test_actions_are_counted_across_processes(pair, redis):
    [(seat,)] = pair.rows("SELECT key FROM campaigns_seat WHERE name = 'Ilse'")
    redis.ask("SET", f"checkroom:1:actions:{seat}", limits.ACTIONS_A_MINUTE - 4)
    statuses = [pair.roll("Ilse", browser=tab).status for tab in pair.everywhere("Ilse", 6)]
    assert statuses == [204] * 4 + [429] * 2
    assert pair.roll("Marrow").status == 204
    pair.verify()


def test_guesses_are_counted_across_processes_and_by_each_while_redis_is_down(pair, redis):
    def guess(tabs):
        return [tab.get(f"/seat/{0:032x}/").status for tab in tabs]

    most = limits.DEAD_LINKS_A_MINUTE
    assert guess(pair.everywhere("Ilse", most + 2)) == [404] * most + [429] * 2
    [count] = redis.ask("KEYS", "checkroom:1:dead-links:*")
    assert 0 < redis.ask("TTL", count) <= 60
    redis.stop()
    left = most - (most + 2) // 2
    assert guess([pair.gm] * (left + 1)) == [404] * left + [429]
    assert pair.roll("Ilse").status == 204


def test_the_workers_option_serves_one_room_from_several_processes(tmp_path, services, redis):
    with Checkroom(tmp_path, "--demo", "--workers", 2, **services) as checkroom:
        wait_for(lambda: redis.ask("PUBSUB", "NUMSUB", "asgi__group__hubs")[1] == 2)
        with Game(checkroom) as game:
            with game.rolling():
                game.await_rolls(20)
            game.verify()
        checkroom.process.send_signal(signal.SIGTERM)
        assert checkroom.wait() == 0
        assert "Traceback" not in checkroom.output
        assert checkroom.rows("SELECT * FROM campaigns_presence") == []
