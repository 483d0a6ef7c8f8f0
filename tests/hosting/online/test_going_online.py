import re
import socket

import pytest
from django.urls import reverse

from campaigns.actions import links
from hosting.online import programs, tunnel
from hosting.online.sharing import sharing
from tests.campaigns.visitors import HTMX
from tests.hosting.online.tunnels import becomes
from tests.services import wait_for
from tests.tables import text_of
from tests.wire import Visitor

pytestmark = pytest.mark.usefixtures("terminal")


def tap(person, name, **form):
    return person.client.post(reverse(name), form, headers=HTMX)


def start(host, program="cloudflared"):
    assert tap(host, "go-online", program=program).status_code == 204


def invitation(person):
    found = re.search(r'value="([^"]+)" aria-label="Invitation"', person.page("members").text)
    return found and found[1]


@pytest.fixture
def online(host, tunnels):
    tunnels.install("cloudflared")
    start(host)
    return becomes("online")


@pytest.mark.parametrize(
    ("program", "who_reads"),
    [("cloudflared", "can read the traffic"), ("tailscale", "cannot read it")],
)
def test_links_take_the_public_address_and_both_addresses_are_served(
    table, host, tunnels, terminal, server, program, who_reads
):
    tunnels.install(program)
    assert f'value="{program}">Put it online' in host.page("members").text
    assert tunnels.runs == []
    start(host, program)
    status = becomes("online")
    path = f"/join/{table.campaign.invitation}/"
    assert invitation(host) == invitation(table.gm) == status.url + path
    assert f"{status.url}/seat/" in table.player.do("give-seat-link", table.player.seat).text
    wait_for(lambda: who_reads in terminal[-1])
    for page in (host.sees("members"), text_of(host.client.get("/"))):
        assert who_reads in page

    guest = tunnels.visitor(status.address)
    form, joined = guest.get(path), guest.post(path, name="Cy")
    assert all("; Secure" in reply.headers["Set-Cookie"] for reply in (form, joined))
    assert f"wss://{status.address}" in form.headers["Content-Security-Policy"]
    guest.room = joined.headers["Location"]
    local = Visitor(server.port)
    assert "Secure" not in local.get("/").headers["Set-Cookie"]
    local.open_link(links.make_link(table.gm.seat))
    with guest.listen() as far, local.listen() as near:
        guest.say("From afar")
        near.hears("From afar")
        local.say("From here")
        far.hears("From here")


def test_the_public_address_takes_only_its_own_origin(table, tunnels, online):
    guest = tunnels.visitor(online.address).open_link(links.make_link(table.player.seat))
    for guest.origin in (f"http://{online.address}", "https://table-9.localhost"):
        assert guest.act("line/", text="Hello").status == 403


def test_plain_http_on_the_public_name_is_sent_to_https(tunnels, online):
    reply = tunnels.visitor(online.address).get("/?a=b", {"X-Forwarded-Proto": "http"})
    assert (reply.status, reply.headers["Location"]) == (302, f"{online.url}/?a=b")


def test_only_the_host_switches_it_and_loopback_earns_nothing(table, tunnels, server):
    tunnels.install("cloudflared")
    local = Visitor(server.port).open_link(links.make_link(table.gm.seat))
    assert local.post(reverse("go-online"), program="cloudflared").status == 403
    assert "ask the host" in table.gm.sees("members")
    assert "Put it online" not in table.gm.sees("members") + local.get("/").text
    assert (sharing.status.state, tunnels.runs) == ("off", [])


def test_a_second_tap_starts_no_second_tunnel(host, tunnels, online):
    start(host)
    assert (sharing.status, len(tunnels.runs)) == (online, 1)


@pytest.mark.parametrize("manner", ["polite", "stubborn"])
def test_stop_ends_the_program_and_the_name(table, host, tunnels, server, manner):
    tunnels.install("cloudflared")
    with tunnels.being(manner):
        start(host)
        address = becomes("online").address
    assert tap(table.gm, "go-offline").status_code == 403
    assert tap(host, "go-offline").status_code == tap(host, "go-offline").status_code == 204
    assert tunnels.running() == []
    assert Visitor(server.port, host=address).get("/").status == 400
    assert invitation(host).startswith("http://testserver/")


def test_the_invitation_leads_and_the_install_command_waits_to_be_asked_for(table, host, tunnels):
    page = host.sees("members")
    assert page.index("Copy invitation") < page.index("Put it online")
    assert "install" not in page
    start(host)
    page = host.page("members").text
    assert "cloudflared" in re.search(r'id="install-command" readonly value="(.*?)"', page)[1]
    assert "install" not in table.gm.sees("members")
    assert "not installed yet" in tap(host, "go-online", program="cloudflared").text
    tunnels.install("cloudflared")
    assert tunnels.runs == []
    start(host)
    becomes("online")


def test_a_fixed_address_is_offered_for_a_weekly_game_even_before_it_is_installed(host, tunnels):
    tunnels.install("cloudflared")
    assert 'value="tailscale">Use a fixed address' in host.page("members").text
    assert "For a weekly game" in host.sees("members")
    start(host, "tailscale")
    assert "https://tailscale.com/download" in host.page("members").text
    assert 'value="cloudflared">Put it online' in host.page("members").text


@pytest.mark.parametrize("setting", ["file", "variable"])
def test_the_users_own_cloudflared_settings_publish_nothing_else(
    host, tunnels, monkeypatch, setting
):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        other = f"http://127.0.0.1:{other_program.getsockname()[1]}"
        if setting == "file":
            (tunnels.folder / "users-config.yml").write_text(f"ingress:\n  - service: {other}\n")
        else:
            monkeypatch.setenv("TUNNEL_UNIX_SOCKET", other)
        tunnels.install("cloudflared")
        start(host)
        assert tunnels.visitor(becomes("online").address).get("/healthz").status == 200


def test_it_goes_online_where_udp_is_blocked(host, tunnels):
    tunnels.install("cloudflared")
    with tunnels.being("without UDP"):
        start(host)
        becomes("online")


def test_a_new_address_is_shown_nowhere_until_it_has_had_time_to_spread(
    host, tunnels, terminal, monkeypatch
):
    monkeypatch.setattr(programs.Cloudflared, "spreading_seconds", 3600)
    tunnels.install("cloudflared")
    with tunnels.being("stalling"):
        start(host)
        wait_for(lambda: sharing.status.said)
    wait_for(lambda: tunnel.SPREADING in host.sees("members"))
    assert "table-1.localhost" not in host.page("members").text + "".join(terminal)
    assert invitation(host) is None
    tap(host, "go-offline")
    assert tunnels.running() == []


def test_any_gm_can_read_what_to_do_about_an_invitation_opened_too_early(table, online):
    assert "try on mobile data" in table.gm.sees("members")


@pytest.mark.parametrize("fault", ["switched off", "without a network"])
def test_tailscale_is_not_online_merely_because_its_command_runs(host, tunnels, fault):
    tunnels.install("tailscale")
    start(host, "tailscale")
    first = becomes("online")
    with tunnels.being(fault):
        becomes("dropped")
        assert "lost its connection. Check that Tailscale is switched on" in host.sees("members")
    assert (becomes("online"), len(tunnels.runs)) == (first, 1)


@pytest.mark.parametrize(
    ("system", "chip", "words"),
    [
        ("darwin", "arm64", "brew install cloudflared"),
        ("win32", "AMD64", "winget install --id Cloudflare.cloudflared"),
        ("linux", "x86_64", "dpkg -i cloudflared-linux-amd64.deb"),
        ("linux", "aarch64", "dpkg -i cloudflared-linux-arm64.deb"),
    ],
)
def test_the_install_command_is_this_systems(system, chip, words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sys.platform", system)
        patch.setattr("platform.machine", lambda: chip)
        assert programs.install_command().endswith(words)


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("cloudflared", "Failed to dial the edge"),
        ("tailscale", 'href="https://login.localhost/f/funnel?node=abc"'),
    ],
)
def test_a_slow_one_shows_progress_and_no_dead_invitation(table, host, tunnels, program, words):
    tunnels.install(program)
    with tunnels.being("stalling"):
        start(host, program)
        wait_for(lambda: words in host.page("members").text)
        assert "<progress" in table.gm.page("members").text
        assert words not in table.gm.page("members").text
        assert invitation(host) is None
    becomes("online")
    assert invitation(host).startswith("https://")


@pytest.mark.parametrize(
    ("program", "button", "who_reads"),
    [
        ("cloudflared", "Put it online", "Cloudflare runs the tunnel"),
        ("tailscale", "Use a fixed address", "Tailscale carries the traffic"),
    ],
)
def test_advice_on_installing_is_all_about_the_one_asked_for(host, program, button, who_reads):
    start(host, program)
    assert f"tap {button} again" in host.sees("members")
    assert who_reads in host.sees("members")


def test_one_that_never_connects_is_given_up(host, tunnels, monkeypatch):
    monkeypatch.setattr(programs.Cloudflared, "patience_seconds", 0.2)
    tunnels.install("cloudflared")
    with tunnels.being("stalling"):
        start(host)
        becomes("failed")
    assert "cloudflared got no connection in 0.2 seconds" in host.sees("members")
    assert tunnels.running() == []


def test_one_that_fails_shows_its_cause_and_can_be_tried_again(host, tunnels, terminal):
    tunnels.install("cloudflared")
    with tunnels.being("failing"):
        start(host)
        becomes("failed")
    assert "failed to request quick Tunnel: &lt;no such host&gt;" in host.page("members").text
    wait_for(lambda: "<no such host>" in "".join(terminal))
    assert len(tunnels.runs) == 1
    start(host)
    becomes("online")


def test_one_that_cannot_be_run_says_why(host, tunnels):
    (tunnels.folder / "cloudflared").write_bytes(b"for another processor")
    (tunnels.folder / "cloudflared").chmod(0o755)
    start(host)
    becomes("failed")
    assert "cannot be run (Exec format error)" in host.sees("members")


def test_one_that_dies_is_started_again_and_the_gm_gets_the_new_invitation(
    table, host, tunnels, server, online
):
    gm = Visitor(server.port).open_link(links.make_link(table.gm.seat))
    with gm.listen() as page:
        with tunnels.being("failing"):
            tunnels.crash()
            page.hears("The tunnel is down")
            wait_for(lambda: len(tunnels.runs) > 2)
        page.hears("The table has a new address")
    moved = becomes("online")
    assert moved.address != online.address
    assert f"{moved.url}/join/{table.campaign.invitation}/" in page.heard
    assert "1 waiting" in host.sees("history")
    assert moved.address not in table.player.page().text
    assert Visitor(server.port, host=online.address).get("/").status == 400
    assert tunnels.visitor(moved.address).get("/").status == 200
    host.do("invitation-sent")
    assert "new address" not in host.sees()


def test_a_fixed_address_that_comes_back_needs_no_new_invitation(host, tunnels):
    tunnels.install("tailscale")
    start(host, "tailscale")
    first = becomes("online")
    with tunnels.being("stalling"):
        tunnels.crash()
        becomes("dropped")
    assert becomes("online") == first
    assert "new address" not in host.sees()


def test_a_lost_connection_is_shown_and_waited_out(host, tunnels, online):
    with tunnels.being("stalling"):
        becomes("dropped")
        assert "cloudflared lost its connection" in host.sees("members")
    assert (becomes("online"), len(tunnels.runs)) == (online, 1)


def test_a_connection_that_stays_lost_gets_a_new_run(host, tunnels, online, monkeypatch):
    with tunnels.being("stalling"), monkeypatch.context() as patch:
        patch.setattr(programs.Cloudflared, "patience_seconds", 0.2)
        wait_for(lambda: len(tunnels.runs) > 1)
    becomes("online", other_than=online)
    assert tunnels.running() == tunnels.runs[-1:]
