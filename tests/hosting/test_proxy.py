"""Through a real nginx with TLS, set up by deploy/nginx.conf. Only ports and paths are changed."""

import socket
import ssl
import subprocess
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPSConnection

import pytest

from hosting.traffic import BODY_BYTES
from tests.processes import ROOT, Checkroom
from tests.services import Service, free_port, program, wait_for
from tests.wire import Visitor

NAME = "dice.example.org"
AROUND_THE_SITE = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    include site.conf;
}
"""


def _ipv6_loopback():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return "[::1]"


# Many containers have no IPv6. There, another loopback address takes its place.
SECOND_ADDRESS = _ipv6_loopback() or "127.0.0.2"


class Nginx(Service):
    def __init__(self):
        self.path, openssl = program("nginx"), program("openssl")
        super().__init__()
        self.plain_port, self.upstream = free_port(), free_port()
        certify = (
            f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} "
            f"-addext subjectAltName=DNS:{NAME} -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(
            [openssl, *certify.split()], cwd=self.folder, check=True, capture_output=True
        )
        site = (ROOT / "deploy" / "nginx.conf").read_text()
        for theirs, ours in {
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]:80;": f"listen {SECOND_ADDRESS}:{self.plain_port};",
            "listen [::]:443 ": f"listen {SECOND_ADDRESS}:{self.port} ",
            "127.0.0.1:8000": f"127.0.0.1:{self.upstream}",
            f"/etc/letsencrypt/live/{NAME}": str(self.folder),
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        (self.folder / "site.conf").write_text(site)
        (self.folder / "nginx.conf").write_text(AROUND_THE_SITE)

    def command(self):
        return [self.path, "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]

    def visitor(self, name=NAME):
        tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        tls.check_hostname = name == NAME
        return Visitor(self.port, f"{name}:{self.port}", tls)

    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("*.log"))


@pytest.fixture
def nginx():
    with Nginx() as running:
        yield running


@pytest.fixture
def checkroom(nginx, data_dir):
    options = ("--demo", "--public-url", f"https://{NAME}:{nginx.port}")
    with Checkroom(data_dir, *options, port=nginx.upstream) as running:
        yield running


def test_signing_in_rolling_and_sockets_work_through_the_proxy(nginx, checkroom):
    assert f"https://{NAME}:{nginx.port}/seat/" in checkroom.output
    gm, ilse = nginx.visitor().open_link(checkroom.link("GM")), nginx.visitor()
    ilse.get(checkroom.link("Player Ilse"))
    seated = ilse.post(checkroom.link("Player Ilse"))
    assert {"Secure", "HttpOnly"} <= set(seated.headers["Set-Cookie"].split("; "))
    assert "max-age" in seated.headers["Strict-Transport-Security"]
    ilse.room = seated.headers["Location"]
    [(key,)] = checkroom.rows("SELECT key FROM characters_character WHERE name = 'Ilse'")
    with gm.listen() as page:
        assert ilse.act(f"characters/{key}/roll/", pick="ability:Agility").status == 204
        page.hears("DC 17")


def test_the_proxy_answers_over_ipv6_too(nginx, checkroom):
    tls = ssl.create_default_context(cafile=nginx.folder / "fullchain.pem")
    tls.check_hostname = False
    for connection, status in (
        (HTTPConnection(f"{SECOND_ADDRESS}:{nginx.plain_port}"), 301),
        (HTTPSConnection(f"{SECOND_ADDRESS}:{nginx.port}", context=tls), 200),
    ):
        with closing(connection):
            connection.request("GET", "/healthz", headers={"Host": f"{NAME}:{nginx.port}"})
            assert connection.getresponse().status == status


def test_refusals_keep_their_words_through_the_proxy(nginx, checkroom):
    wrong_host = nginx.visitor("other.example.org").get("/")
    assert wrong_host.status == 400
    assert f"Open it at https://{NAME}:{nginx.port}" in wrong_host.text
    for _ in range(20):  # the refusal races the upload
        too_large = nginx.visitor().post("/new/", name="x" * 4 * BODY_BYTES)
        assert too_large.status == 413
        assert "the limit here is 1 MB" in too_large.text


def test_tokens_stay_out_of_the_proxys_logs_even_when_checkroom_is_down(nginx, checkroom):
    [(invitation,), _] = checkroom.rows("SELECT invitation FROM campaigns_campaign")
    links = [checkroom.link("Host link"), f"/join/{invitation}/"]
    gm = nginx.visitor().open_link(checkroom.link("GM"))
    gm.act("watch-link/make/")
    [(token,)] = checkroom.rows("SELECT token FROM watchers_watchlink")
    links += [checkroom.link("Player Ilse"), f"/watch/{token}/"]
    for link in links:
        assert Visitor(nginx.plain_port, NAME).get(link).status == 301
        assert nginx.visitor().get(link).status == 200
    checkroom.kill()
    for path in (*links, "/healthz"):
        assert nginx.visitor().get(path).status == 502
    wait_for(lambda: nginx.logs().count("GET /healthz") == 2)  # once in each log
    assert [link for link in links if link.split("/")[2] in nginx.logs()] == []
