"""The demo campaign on real server processes, and the promise that must hold after any fault."""

import http.client
import socket
import threading
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from websockets.exceptions import WebSocketException

from tests.processes import Checkroom
from tests.services import wait_for
from tests.wire import ENTRY, Visitor

SEATS = ("GM", "Ilse", "Marrow", "Quill")


class Follower:
    """Keeps a socket as a page does: after any loss, it comes back with the last entry it saw."""

    def __init__(self, browser):
        self.browser, self.keys, self.connections = browser, [], 0
        self._socket, self._is_leaving = None, threading.Event()
        self._thread = threading.Thread(target=self._follow, daemon=True)
        self._thread.start()

    def cut(self):
        with suppress(OSError, AttributeError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def leave(self):
        self._is_leaving.set()
        wait_for(lambda: self.cut() or not self._thread.is_alive())

    def _follow(self):
        while not self._is_leaving.wait(0.05):
            with suppress(OSError, WebSocketException):
                self._socket = self.browser.connection()
                after = self.keys[-1] if self.keys else ""
                with self.browser.listen(self._socket, after=after) as page:
                    self.connections += 1
                    while True:
                        self.keys += ENTRY.findall(page.next_frame())


class Game:
    """With two processes, the GM and Marrow use the first, and Ilse and Quill the second."""

    def __init__(self, *servers):
        self.servers, self.rows = servers, servers[0].rows
        self.acknowledged, self._players = [], []
        [(self._demos_last,)] = self.rows("SELECT MAX(id) FROM campaigns_entry")
        self.browsers = {}
        for place, name in enumerate(SEATS):
            link = servers[0].link(name if name == "GM" else f"Player {name}")
            self.browsers[name] = Visitor(servers[place % len(servers)].port).open_link(link)
        self.gm = self.browsers["GM"]
        self.characters = dict(self.rows("SELECT name, key FROM characters_character"))
        self.followers = {name: Follower(browser) for name, browser in self.browsers.items()}
        self.verify()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for follower in self.followers.values():
            follower.leave()

    def everywhere(self, name, count):
        """So many tabs in one seat, spread over the processes."""
        ports = [server.port for server in self.servers]
        return [self.browsers[name].through(ports[tab % len(ports)]) for tab in range(count)]

    def roll(self, name, token=None, browser=None, **terms):
        """The token is also the roll's note, so that the roll can be found in the database."""
        token = token or uuid.uuid4().hex
        terms = {"pick": "ability:Agility", "note": token} | terms
        path = f"characters/{self.characters[name]}/roll/"
        reply = (browser or self.browsers[name]).act(path, token, **terms)
        if reply.status == 204:
            self.acknowledged.append(token)
        return reply

    def roll_until_answered(self, name, **terms):
        """As someone does who taps again after each failure."""
        token = uuid.uuid4().hex

        def is_answered():
            with suppress(OSError, http.client.HTTPException):
                reply = self.roll(name, token, **terms)
                assert reply.status in (204, 503), reply.text
                return reply.status == 204

        wait_for(is_answered)

    @contextmanager
    def rolling(self):
        """Each player rolls before, during and after the block: some in private, some for SD."""
        is_over = threading.Event()

        def play(name):
            for turn in range(500):
                audience = "private" if turn % 3 == 1 else "public"
                self.roll_until_answered(name, audience=audience, sd_cost=int(turn in (0, 8)))
                if is_over.wait(0.1):
                    break

        with ThreadPoolExecutor(3) as threads:
            self._players = [threads.submit(play, name) for name in SEATS[1:]]
            try:
                self.await_rolls(6)
                yield
                self.await_rolls(6)
            finally:
                is_over.set()
                for player in self._players:
                    player.result()

    def await_rolls(self, count):
        goal = len(self.acknowledged) + count
        wait_for(lambda: len(self.acknowledged) >= goal or any(p.done() for p in self._players))

    def sd(self, name):
        return dict(self.rows("SELECT name, sd FROM characters_character"))[name]

    def sockets_of(self, name):
        seats = "SELECT s.name FROM campaigns_presence p JOIN campaigns_seat s ON s.id = p.seat_id"
        return self.rows(seats).count((name,))

    def stored(self):
        """How often each token was rolled."""
        notes = self.rows(
            "SELECT facts ->> 'note' FROM campaigns_entry "
            f"WHERE kind = 'check' AND id > {self._demos_last}"
        )
        return Counter(note for (note,) in notes)

    def visible_to(self, name):
        """Worked out here from the table's rules, not by the code under test."""
        entries = self.rows(
            "SELECT e.key, e.audience, s.name FROM campaigns_entry e "
            "JOIN campaigns_campaign c ON c.id = e.campaign_id AND c.key = 'demo-d20' "
            "LEFT JOIN campaigns_seat s ON s.id = e.seat_id ORDER BY e.id"
        )
        return [
            key
            for key, audience, seat in entries
            if name == "GM" or audience == "public" or (seat == name and audience != "secret")
        ]

    def verify(self):
        stored = self.stored()
        assert [token for token in self.acknowledged if stored[token] != 1] == []
        for name, follower in self.followers.items():
            expected = self.visible_to(name)
            wait_for(lambda last=expected[-1], follower=follower: last in follower.keys)
            assert follower.keys == expected
        pools = self.rows(
            "SELECT c.sd, COALESCE(SUM(m.amount), 0) FROM characters_character c "
            "LEFT JOIN characters_movement m ON m.character_id = c.id GROUP BY c.id"
        )
        assert [sd for sd, _ in pools] == [ledger for _, ledger in pools]


@contextmanager
def on_one_process(data_dir):
    """On SQLite."""
    with Checkroom(data_dir, "--demo") as checkroom, Game(checkroom) as game:
        yield game


@contextmanager
def on_two_processes(data_dir, **variables):
    """On PostgreSQL and Redis, and on a port each so that a test can choose."""
    with (
        Checkroom(data_dir, "--demo", **variables) as first,
        Checkroom(data_dir, **variables) as second,
        Game(first, second) as game,
    ):
        yield game


def all_at_once(work, arguments):
    """Each call in a thread of its own, all released together."""
    arguments = list(arguments)
    start = threading.Barrier(len(arguments))

    def released(argument):
        start.wait(60)
        return work(argument)

    with ThreadPoolExecutor(len(arguments)) as threads:
        return list(threads.map(released, arguments))
