"""A watcher and Discord get the same bytes from campaigns that differ only in what is hidden."""

import pytest

from tests import tables
from tests.checks.moves.fights import ambush, cast_fire_fan, press
from tests.discord.posting import connected, deliver
from tests.secrets.moves import call, called, rewrite, roll
from tests.secrets.twins import first_difference
from tests.secrets.witness import UNTELLING_HEADERS
from tests.turns import fights
from tests.watchers.watching import Watcher, WatchersTab

pytestmark = [pytest.mark.django_db, pytest.mark.walk]


class Onlookers:
    """A watcher with a socket, one who polls, and a Discord channel that takes chat too."""

    def __init__(self, table, stand_in):
        self.watcher, self.channel = Watcher(table), connected(table, stand_in)
        table.gm.do("discord-chat", chat="on")
        self.tab, self.hashes, self.received = WatchersTab(self.watcher, "watch"), "", []

    def after_a_step(self):
        self.hashes = self._get("watch-catch-up", hashes=self.hashes, **self.tab.query)[
            "Panel-Hashes"
        ]
        self.received.append(self.tab.take_frame())
        deliver()
        while self.channel.requests:
            method, path, _, body = self.channel.requests.pop(0)
            path = path.replace(f"/webhooks/{self.channel.number}/", "/webhooks/")
            self.received.append(
                f"Discord {method} {path} {body.decode(errors='backslashreplace')}"
            )

    def look_everywhere(self):
        self._get("watch")
        self._get("watch-stream")
        self._get("watch-earlier", before=self.tab.query["after"])

    def _get(self, name, **query):
        reply = self.watcher.page(name, **query)
        headers = [each for each in reply.items() if each[0].lower() not in UNTELLING_HEADERS]
        self.received.append(f"{name} {reply.status_code} {headers}\n{reply.text}")
        return reply


def difference(stand_in, dice, script, secrets, make_table=tables.d20_table):
    received, gms_pages = [], []
    for secret in secrets:
        dice.always(4)
        table = make_table()
        onlookers = Onlookers(table, stand_in)
        for _ in script(table, dice, secret):
            onlookers.after_a_step()
        roll(table, table.other, table.marrow, "Constitution")
        table.gm.do("post-recap", table.last_roll())
        onlookers.after_a_step()
        onlookers.look_everywhere()
        assert "Constitution" in onlookers.channel.embeds[-1]
        received.append(onlookers.received)
        gms_pages.append(table.gm.sees())
    assert gms_pages[0] != gms_pages[1], "the twins do not differ, so nothing was tested"
    return first_difference(*received)


def hidden_rolls(t, dice, happen):
    yield t.player.do("add-condition", t.ilse, name="Guided", modifier=1, lasts="check")
    assert fights.fresh(t.ilse).conditions[0].once
    for person, audience in ((t.player, "private"), (t.player, "blind"), (t.gm, "secret")):
        if happen:
            roll(t, person, t.ilse, "Wisdom", audience=audience, sd_cost=int(person is t.player))
            t.gm.do("correct", t.last_roll(), version=1, score=18, ability=18)
        yield
    yield happen and t.gm.do("void", t.last_roll())


def whispers(t, dice, happen):
    yield happen and t.player.do("send-line", text="/w gm I take the key")
    yield t.player.do("send-line", text="Nothing to see")
    yield happen and t.gm.do("send-line", text="/w Ilse It is cold")


def npcs(t, dice, is_strong):
    yield rewrite(t.gm, t.captain, wisdom=18 if is_strong else 15)
    if is_strong:
        lurker = t.npc("Lurker", (12,) * 6, off_stage=True)
        roll(t, t.gm, lurker, "Strength")
    yield t.gm.do("add-counter", t.captain, name="HP", maximum=40 if is_strong else 7)
    yield fights.start(t, t.ilse, t.captain, t.marrow, by="formula", formula="1d6")
    yield is_strong and t.gm.do("add-to-order", lurker)
    yield fights.step(t)


@pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])
@pytest.mark.parametrize("script", [hidden_rolls, whispers, npcs])
def test_what_is_hidden_leaves_no_trace(stand_in, dice, script, make_table):
    assert difference(stand_in, dice, script, (False, True), make_table) == ""


def test_nor_does_a_hidden_dc_or_an_npcs_die(stand_in, dice):
    def script(t, dice, secret):
        dc, die = secret
        dice.load(19, die)
        yield call(t, "Wisdom", t.ilse, dc=dc, hidden=1)
        yield t.player.do("answer-call", called(t.ilse))
        yield t.gm.do("correct", t.last_roll(), version=1, score=10, dc=dc + 1)
        yield roll(t, t.gm, t.captain, "Strength", modifier=5 - die)

    assert difference(stand_in, dice, script, ((8, 2), (17, 4))) == ""


def test_nor_does_the_damage_that_an_npc_took(stand_in, dice):
    def script(t, dice, hp):
        card = cast_fire_fan(ambush(t, guards_hp=hp), dice)
        yield
        yield press(t.gm, card)

    assert difference(stand_in, dice, script, (10, 30)) == ""


def test_the_twins_part_ways_when_a_roll_is_revealed(stand_in, dice):
    def script(t, dice, die):
        dice.load(die)
        yield roll(t, t.gm, t.ilse, "Wisdom", audience="secret")
        yield t.gm.do("reveal", t.last_roll())

    assert difference(stand_in, dice, script, (3, 18))
