"""Pages and sockets, where they are not served by uvicorn on its usual loop."""

import runpy
import sys

from hosting import server
from tests.processes import Checkroom
from tests.services import free_port
from tests.wire import Visitor


def play(port, host_link):
    gm = Visitor(port).open_link(host_link)
    gm.room = gm.post("/new/", name="Saltmarsh", system="d20").headers["Location"]
    with gm.listen() as page:
        gm.say("testing")
        page.hears("testing")


def test_a_server_that_sends_no_lifespan_events(data_dir):
    port = free_port()
    script = f'"$0" -m config host-link && exec "$0" -m daphne -p {port} config.asgi:application'
    with Checkroom(data_dir, command=("sh", "-c", script, sys.executable), port=port) as daphne:
        play(port, daphne.link(""))


def test_the_loop_that_windows_is_given(data_dir, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        loop = runpy.run_path(server.__file__)["UVICORN"]["loop"]
    assert loop == "asyncio:SelectorEventLoop"
    script = f"from hosting import cli, server; server.UVICORN['loop'] = '{loop}'; cli.main()"
    with Checkroom(data_dir, command=(sys.executable, "-c", script)) as checkroom:
        play(checkroom.port, checkroom.link("Host link"))
