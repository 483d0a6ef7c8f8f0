"""`checkroom --share`."""

import re
import signal

import pytest

from hosting.online import programs
from hosting.online.sharing import sharing
from tests.hosting.online.tunnels import becomes
from tests.processes import Checkroom, run
from tests.services import wait_for
from tests.wire import Visitor


@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP", "SIGTERM", "SIGKILL"])
def test_however_the_server_ends_the_tunnel_ends(tunnels, data_dir, ending):
    tunnels.install("tailscale")
    with Checkroom(data_dir, "--share", PATH=tunnels.folder) as checkroom:
        said = wait_for(lambda: re.search(r"online at https://(\S+)\. (.*)", checkroom.output))
        assert "cannot read it" in said[2]
        assert f"{checkroom.url}/host/" in checkroom.output
        assert tunnels.visitor(said[1]).get("/healthz").status == 200
        checkroom.process.send_signal(getattr(signal, ending))
        checkroom.wait()
        wait_for(lambda: not tunnels.running())
    assert len(tunnels.runs) == 1
    assert not re.search("Traceback|tunnel is down", checkroom.output)


def test_only_the_hosts_tap_goes_online_and_the_next_run_keeps_only_the_choice(tunnels, data_dir):
    tunnels.install("cloudflared", "tailscale")
    with Checkroom(data_dir, PATH=tunnels.folder) as checkroom:
        host = Visitor(checkroom.port).open_link(checkroom.link("Host link"))
        assert b'"cloudflared">Put it online' in host.get("/").body
        assert tunnels.runs == []
        host.post("/online/start/", program="tailscale")
        wait_for(lambda: "is online at https://laptop.localhost" in checkroom.output)
        checkroom.kill()
        wait_for(lambda: not tunnels.running())
        checkroom.start()
        assert b'"tailscale">Put it online' in host.get("/").body
    assert len(tunnels.runs) == 1


@pytest.mark.parametrize(
    ("installed", "asked", "used"),
    [
        (["cloudflared", "tailscale"], "", "cloudflared"),
        (["cloudflared", "tailscale"], "tailscale", "tailscale"),
        (["tailscale"], "", "tailscale"),
    ],
)
def test_it_takes_the_tunnel_asked_for_or_the_first_installed(
    server, tunnels, monkeypatch, installed, asked, used
):
    tunnels.install(*installed)
    with tunnels.offered(server.port, monkeypatch, share=True, tunnel=asked):
        becomes("online")
        assert sharing.program.name == used


def test_it_takes_the_tunnel_last_used_while_that_is_installed(server, tunnels, monkeypatch):
    def used(**options):
        with tunnels.offered(server.port, monkeypatch, share=True, **options):
            return sharing.program.name

    tunnels.install("cloudflared", "tailscale")
    assert [used(), used(tunnel="tailscale"), used()] == ["cloudflared", "tailscale", "tailscale"]
    (tunnels.folder / "tailscale").unlink()
    assert used() == "cloudflared"


def test_with_none_installed_the_terminal_gives_the_command(server, tunnels, monkeypatch):
    with tunnels.offered(server.port, monkeypatch, share=True) as terminal:
        wait_for(lambda: "Install cloudflared with: " in terminal[-1])
        assert "cloudflared is not installed" in terminal[-1]
        sharing.start(programs.Tailscale)
        assert "tailscale is not installed" in terminal[-1]


def test_with_a_public_url_there_is_no_tunnel_to_start(server, host, tunnels, monkeypatch):
    tunnels.install("cloudflared")
    with tunnels.offered(server.port, monkeypatch, public_url="https://dice.example.org"):
        host.client.post("/online/start/", {"program": "cloudflared"})
        assert sharing.status.state == "off"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--share", "--public-url", "dice.example.org"], "--share cannot go with --public-url"),
        (["--share", "--tunnel", "ngrok"], "must be cloudflared or tailscale"),
    ],
)
def test_what_cannot_work_is_refused(tunnels, tmp_path, arguments, words):
    finished = run(*arguments, CHECKROOM_DATA_DIR=tmp_path / "data", PATH=tunnels.folder)
    assert finished.returncode == 1
    assert words in finished.stderr
