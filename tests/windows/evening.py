"""An evening on Windows, under wine: `bin/test tests/windows/evening.py`. The suite leaves it out.

The server and its commands run on a Windows Python. The players' browsers are played from here.
"""

import os
import re
import shutil
import socket
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import gettempdir

import pytest

from tests.hosting.online.tunnels import STAND_IN, Tunnels
from tests.services import free_port, wait_for
from tests.transfer.moving import VERSION_1
from tests.windows.wine import Windows
from tests.wire import Visitor


@pytest.fixture
def windows():
    folder = Path(os.environ.get("WINE_FOLDER") or Path(gettempdir(), "checkroom-wine"))
    with closing(Windows(folder.absolute())) as windows:
        yield windows


def test_an_evening(windows):
    port = free_port()
    fail_without_python(windows)

    window = serve(windows, port, "--demo")
    gm, ilse = (sit(window, port, name) for name in ("GM", "Player Ilse"))
    ana = join(gm)
    price_a_social_check(gm, ilse, watcher=ana)
    windows.run("backup", "our backup.sqlite3")
    gm.say("After the backup")
    outlast_a_crowd(gm)
    stop(windows, window, port)

    windows.run("restore", "our backup.sqlite3")
    shutil.copy(VERSION_1 / "d20.campaign.json", windows.home)
    imported = re.search(r"/seat/\w+/", windows.run("import", "d20.campaign.json"))[0]

    tunnels = Tunnels(windows.home / "tunnels")
    windows.install("cloudflared", STAND_IN, windows.named(tunnels.folder), "cloudflared")
    window = serve(windows, port, "--share")
    room = gm.get(gm.room).text
    assert ("Let us pass" in room, "After the backup" in room) == (True, False)
    other_gm = Visitor(port).open_link(imported)
    assert other_gm.get(other_gm.room).status == 200
    outsider = tunnels.visitor(window.shows(r"online at https://(\S+)\. ")[1])
    assert outsider.get("/healthz").status == 200
    gm.say("Good night")
    stop(windows, window, port)
    windows.wait_for(lambda: not is_open(outsider.port))
    assert "tunnel is down" not in window.output


def fail_without_python(windows):
    window = windows.start(has_python=False)
    assert window.closes() is None
    assert "python.org/downloads" in window.output
    window.press("\r")
    windows.wait_for(lambda: not window.is_open)


def serve(windows, port, *arguments):
    window = windows.start("--port", port, *arguments)
    window.shows("Host link")
    windows.wait_for(lambda: is_served(Visitor(port)))
    return window


def sit(window, port, name):
    return Visitor(port).open_link(window.shows(rf"{name}, The Toll Bridge: \S+(/seat/\w+/)")[1])


def join(gm):
    invitation = find(gm, "members/", r"/join/\w+/")[0]
    ana = Visitor(gm.port)
    ana.get(invitation)
    ana.room = ana.post(invitation, name="Ana").headers["Location"]
    assert "Ana joined the table" in gm.get(gm.room).text
    return ana


def price_a_social_check(gm, ilse, watcher):
    character = find(ilse, "", r"characters/(\w+)/roll/")[1]
    captain = find(gm, "characters/", r'characters/(\w+)/roller/"[^>]*Toll Captain')[1]
    with watcher.listen() as page:
        terms = {"pick": "ability:Influence", "target": captain, "note": "Let us pass"}
        tap(ilse, f"characters/{character}/roll/", **terms)
        answer(gm, "offer", fee=2)
        answer(ilse, "accept", price=2)
        page.hears("Let us pass")
    assert "4/6" in ilse.get(ilse.room).text  # her Source Dice


def answer(person, how, **terms):
    path = find(person, "", rf"requests/\w+/{how}/")[0]
    revision = find(person, "", r'name="revision" value="(\w+)"')[1]
    tap(person, path, revision=revision, **terms)


def outlast_a_crowd(gm):
    """Of more connections than Windows' `select` takes."""
    with ExitStack() as crowd:
        for _ in range(600):
            last = crowd.enter_context(closing(gm.connection()))
        with suppress(ConnectionResetError):
            assert last.recv(1) == b""
    wait_for(lambda: is_served(gm))


def stop(windows, window, port):
    backups = windows.home / "my data/backups"
    before = {*backups.iterdir()}
    window.press_ctrl_c()
    windows.wait_for(lambda: not (windows.home / "my data/checkroom.address").exists())
    window.closes()
    assert not is_open(port)
    assert {*backups.iterdir()} - before
    assert "Traceback" not in window.output


def find(person, path, pattern):
    page = person.get(person.room + path).body.decode()
    found = re.search(pattern, page)
    assert found, page
    return found


def tap(person, path, **data):
    reply = person.act(path, **data)
    assert reply.status in (200, 204), reply.text


def is_served(visitor):
    with suppress(OSError):
        return visitor.get("/healthz").status == 200


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
