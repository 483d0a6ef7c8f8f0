"""The same promise on the wire: a player's socket to the real server."""

from django.conf import settings
from websockets.sync.client import connect

from tests import tables
from tests.secrets.moves import call, roll
from tests.secrets.twins import first_difference

PATIENCE_SECONDS = 20


def open_socket(server, person):
    """With no panels but these, since the others also show when presence happens to be noted."""
    cookie = person.client.cookies[settings.SESSION_COOKIE_NAME]
    return connect(
        f"ws://127.0.0.1:{server.port}{person.url('room')}live/?panels=prompts,npcs,waiting",
        origin=server.url,
        additional_headers={"Cookie": f"{cookie.key}={cookie.value}"},
        proxy=None,
    )


def frames_until(socket, words):
    """Leaves out the empty frames that the server sends by the clock."""
    frames = []
    while not frames or words not in frames[-1]:
        frames += filter(None, [socket.recv(PATIENCE_SECONDS)])
    return frames


def overheard(server, dice, has_secrets):
    t = tables.d20_table()
    dice.always(20 if has_secrets else 1)
    with open_socket(server, t.player) as player, open_socket(server, t.gm) as gm:
        heard = {socket: frames_until(socket, "panel-npcs") for socket in (player, gm)}
        if has_secrets:
            lurker = t.npc("Lurker", (12,) * 6, off_stage=True)
            roll(t, t.gm, lurker, "Stealth", target=t.ilse)
            call(t, "Perception", t.ilse, audience="secret")
            roll(t, t.other, t.marrow, "Strength", audience="private")
            # Once the GM has the last of these, the player has had whatever they will get.
            heard[gm] += frames_until(gm, "Marrow, Strength")
        roll(t, t.player, t.ilse, "Wisdom", audience="blind")
        return [heard[socket] + frames_until(socket, "Ilse, Wisdom") for socket in (player, gm)]


def test_a_players_socket_carries_the_same_frames_with_secrets_as_without(server, dice):
    (player, gm), (twin_player, twin_gm) = (overheard(server, dice, has) for has in (False, True))
    assert len(player) == len(twin_player) == 2
    assert first_difference(player, twin_player) == ""
    assert first_difference(gm, twin_gm)
