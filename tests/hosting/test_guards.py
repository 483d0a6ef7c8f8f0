import errno
import sys
from dataclasses import replace

import pytest
from django.db import OperationalError
from django.test import Client

from hosting.online.middleware import secure_the_tunnel
from tests.processes import run
from tests.tables import text_of


def test_the_deploy_check_is_clean_with_an_https_public_url(tmp_path):
    checked = run(
        *("manage.py", "check", "--deploy", "--fail-level", "WARNING"),
        command=[sys.executable],
        CHECKROOM_DATA_DIR=tmp_path,
        CHECKROOM_PUBLIC_URL="https://dice.example.org",
    )
    assert checked.returncode == 0, checked.stderr
    assert "no issues" in checked.stdout


def test_a_wrong_host_gets_a_page_that_names_the_fix(client):
    reply = client.get("/", headers={"Host": "dice.example.org"})
    assert reply.status_code == 400
    for words in ("dice.example.org", "--public-url", "--lan"):
        assert words in text_of(reply)


def test_a_wrong_origin_gets_a_page_that_names_the_fix():
    reply = Client(enforce_csrf_checks=True).post(
        "/new/", headers={"Origin": "https://<b>.example"}
    )
    assert reply.status_code == 403
    assert "--public-url" in text_of(reply)
    assert "https://&lt;b&gt;.example" in reply.text


def test_a_form_without_its_cookie_is_told_to_reload():
    reply = Client(enforce_csrf_checks=True).post("/new/")
    assert reply.status_code == 403
    assert "Reload" in text_of(reply)


def test_the_policy_names_our_own_sockets_and_no_others(db, client, settings):
    settings.CSRF_TRUSTED_ORIGINS = ["https://dice.example.org"]
    policy = client.get("/", headers={"Host": "localhost:8000"})["Content-Security-Policy"]
    assert "connect-src 'self' ws://localhost:8000 wss://dice.example.org;" in policy


def test_a_page_with_a_token_in_its_path_is_neither_cached_nor_a_referrer(table, client):
    reply = client.get(f"/join/{table.campaign.invitation}/")
    assert (reply["Referrer-Policy"], reply["Cache-Control"]) == ("strict-origin", "no-store")


@pytest.mark.parametrize(
    "error", [OperationalError("database or disk is full"), OSError(errno.ENOSPC, "No space")]
)
def test_a_failed_write_is_refused_in_the_format_that_pages_show(table, monkeypatch, error):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr("campaigns.models.Entry.save", fail)
    reply = table.player.post("send-line", text="hello")
    assert reply.status_code == 503
    assert reply.text.strip().startswith('<p class="error"')
    assert "disk may be full" in reply.text


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_tunnel_that_names_no_scheme_has_the_public_urls(settings, rf, scheme):
    settings.OPTIONS = replace(settings.OPTIONS, public_url=f"{scheme}://dice.example.org")
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    assert secure_the_tunnel(lambda request: request.scheme)(rf.get("/")) == scheme
