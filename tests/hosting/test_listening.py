"""The server's port and connections, with stand-ins for what Windows and macOS do differently."""

import errno
import selectors
import socket
from asyncio import SelectorEventLoop
from contextlib import ExitStack, closing
from dataclasses import replace
from unittest.mock import Mock

import pytest

from campaigns.actions import links
from hosting import crowding, server
from hosting.options import CannotStart
from tests.services import wait_for
from tests.serving import serving
from tests.wire import Visitor

SELECT_TAKES = 20


@pytest.fixture(params=["win32", "darwin"])
def held(request, monkeypatch):
    """The addresses in use, on a system that refuses only the very same one."""
    addresses = set()

    def create_server(address, backlog):
        if address in addresses:
            raise OSError(errno.EADDRINUSE, "in use")
        addresses.add(address)
        return Mock()

    monkeypatch.setattr(server, "sys", Mock(platform=request.param))
    monkeypatch.setattr(socket, "create_server", create_server)
    return addresses


def test_lan_refuses_a_port_that_another_program_holds_on_loopback(held, settings):
    held.add(("127.0.0.1", 8000))
    with pytest.raises(CannotStart, match="Port 8000 is already in use"):
        server.listen(replace(settings.OPTIONS, lan=True, port=8000))


def test_lan_leaves_loopback_to_no_program_that_starts_later(held, settings):
    assert len(server.listen(replace(settings.OPTIONS, lan=True, port=8000))) == 2
    assert held == {("127.0.0.1", 8000), ("0.0.0.0", 8000)}


def test_an_idle_connection_outlasts_a_tunnels():
    assert server.UVICORN["timeout_keep_alive"] > 90


class SmallSelect(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > SELECT_TAKES:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


def small_loop():
    return SelectorEventLoop(SmallSelect())


def is_served(visitor):
    try:
        return visitor.get("/healthz").status == 200
    except ConnectionError:
        return False


def test_on_windows_one_connection_too_many_is_refused_and_the_table_plays_on(
    transactional_db, table, monkeypatch
):
    as_windows = server.ON_WINDOWS | {"loop": f"{__name__}:small_loop"}
    monkeypatch.setattr(server, "UVICORN", server.UVICORN | as_windows)
    monkeypatch.setattr(crowding, "MOST_CONNECTIONS", SELECT_TAKES - 5)
    with serving() as running:
        gm = Visitor(running.port).open_link(links.make_link(table.gm.seat))
        with gm.listen() as page, ExitStack() as crowd:
            for _ in range(3 * SELECT_TAKES):
                last = crowd.enter_context(closing(gm.connection()))
            assert last.recv(1) == b""
            table.player.do("send-line", text="Still here")
            page.hears("Still here")
        wait_for(lambda: is_served(gm))
